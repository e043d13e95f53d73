// Where the game stands: its heading, the timer, the latest caption and whom the table waits for.

import { heading, labelled, withAttributes } from "./host-parts.js";
import { playerAt, state } from "./host-state.js";
import { clockText, listed, make, say, secondsUntil, write } from "./page.js";

const MOST_NAMED = 4; // More players than this are listed by number, to leave room for the caption.

const title = heading("h1");
const timer = withAttributes(make("p", "host-timer"), { role: "timer" });
const connection = withAttributes(make("p", "host-offline"), { role: "status" });
export const header = make("div", "host-header", title, connection, timer);

const waitingFor = make("p", "host-waiting-for");
const caption = withAttributes(make("p"), { id: "host-caption" });
const speaker = withAttributes(labelled("h2", "overline", "moderator"), { id: "host-speaker" });
export const said = withAttributes(make("section", "host-said", speaker, waitingFor, caption), {
  "aria-labelledby": speaker.id, tabindex: 0,
});

// The day's timer and the night's countdown each end at one of these times, or are null.
const ends = { timer: null, countdown: null };
let ticker;

export function setClock(which, seconds) {
  ends[which] = seconds === null ? null : Date.now() + seconds * 1000;
  clearInterval(ticker);
  if (ends.timer ?? ends.countdown) ticker = setInterval(tick, 250);
  tick();
}

function tick() {
  const end = ends.timer ?? ends.countdown;
  timer.hidden = end === null;
  write(timer, clockText(secondsUntil(end)));
  timer.setAttribute("aria-label", `${say("time_left")} ${timer.textContent}`);
}

export function drawStatus() {
  const { view } = state;
  write(title, view.title || say("host_title"));
  write(connection, state.online ? "" : say("reconnecting"));
  write(caption, state.caption);
  const players = listed(view.waiting_for.length > MOST_NAMED ? view.waiting_for : view.waiting_for.map(playerAt));
  write(waitingFor, players && say("host_waiting_for", { players }));
}
