// The controls that are always in the same place: pause, the commands and the volume.

import { closing, openDialog } from "./host-dialog.js";
import { enable, labelled, labelledAction, seatGrid, stepper, withAttributes } from "./host-parts.js";
import { answer, request, state } from "./host-state.js";
import { make, say, write } from "./page.js";

const VOLUME_STEPS = 10;

const isOffered = (command) => state.online && state.commands.includes(command);

const pause = labelledAction("", () => request("pause"), "host_pause");
const commands = {
  undo: labelledAction("", () => answer("undo"), "host_undo"),
  more_time: labelledAction("", () => answer("more_time"), "host_more_time"),
  repeat: labelledAction("", () => answer("repeat"), "host_repeat"),
  remove: labelledAction("", pickWhomToRemove, "host_remove"),
  quit: labelledAction("", () => answer("quit"), "host_stop"),
};
let removable = make("div");

// The dialog stays open while questions come and go, and its answer goes to the one then open.
function pickWhomToRemove() {
  const living = state.view.seats.filter((each) => each.alive).map((each) => each.seat);
  const { night } = state.view;
  const applies = () => state.view.stage === "play" && state.view.night === night;
  removable = seatGrid(living, closing((seat) => answer(`remove ${seat}`)));
  openDialog(say("host_remove_whom"), [make("p", "hint", say("host_remove_hint")), removable], applies);
}

// Quick taps count from the last one sent, since the box may not have replied to it yet.
let reportedVolume = null;
let level = 0;

function turn(steps) {
  if (request("volume", { volume: (level + steps) / VOLUME_STEPS })) level += steps;
  drawControls();
}

const quieter = stepper(() => turn(-1), "−");
const louder = stepper(() => turn(1), "+");
const percent = make("output");
const volume = make("div", "host-volume", quieter, make("p", "", labelled("span", "hint", "host_volume"), " ", percent), louder);

export const controls = withAttributes(make("section", "host-controls", pause, ...Object.values(commands), volume), {
  id: "host-controls",
});

export function drawControls() {
  controls.setAttribute("aria-label", say("host_controls"));
  enable(pause, state.online && state.canPause);
  for (const [command, element] of Object.entries(commands)) enable(element, isOffered(command));
  for (const seat of removable.children) enable(seat, isOffered("remove"));
  if (state.volume !== reportedVolume || !state.online) level = Math.round(state.volume * VOLUME_STEPS);
  reportedVolume = state.volume;
  write(percent, `${(100 * level) / VOLUME_STEPS}%`);
  enable(withAttributes(quieter, { "aria-label": say("host_quieter") }), state.online && level > 1);
  enable(withAttributes(louder, { "aria-label": say("host_louder") }), state.online && level < VOLUME_STEPS);
}
