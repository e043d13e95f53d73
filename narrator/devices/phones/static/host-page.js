// The host's page: its own socket, so that the host's seat stays connected, and its screens.

import { controls, drawControls } from "./host-controls.js";
import { deck, drawDeck } from "./host-deck.js";
import { confirmFirst, dialog, drawDialog } from "./host-dialog.js";
import { door, offerKnownCode, shareCode, waiting } from "./host-door.js";
import { markRefusedField } from "./host-field.js";
import { labelledAction, withAttributes } from "./host-parts.js";
import { drawPeople, invitation, people } from "./host-people.js";
import { drawQuestion, forgetQuestion, question } from "./host-question.js";
import { drawSeats, rangeOfPlayers, seats } from "./host-seats.js";
import { drawSettings, settings, undoRefusedPick } from "./host-settings.js";
import { notice, request, showNotice, state } from "./host-state.js";
import { drawStatus, header, said, setClock } from "./host-status.js";
import { addTabs, drawTabs, hostMain } from "./host-tabs.js";
import { openLink } from "./link.js";
import { $, keep, make, recall, say } from "./page.js";

const SHUT_OUT_KEYS = { moved: "host_replaced", denied: "host_denied", unknown: "host_unknown" };
const root = document.documentElement;
const isHosting = () => state.place === "hosting";
let token = "";

const resign = labelledAction(
  "host-quiet",
  () => confirmFirst(say("host_resign_sure"), say("host_resign_hint"), () => request("leave"), isHosting),
  "host_resign",
);
const setup = withAttributes(make("div", "host-stack", seats, deck, ...settings), { id: "host-setup" });
const panel = withAttributes(
  make(
    "div",
    "",
    make("div", "host-stack host-live", header, question, controls, said),
    make("div", "host-stack", people, invitation, setup, resign),
  ),
  { id: "host-panel" },
);
const screens = { door, waiting, hosting: panel };

// The seat's script sets the night's theme only while it has a seat, and otherwise takes it off.
function followNight() {
  const night = isHosting() && state.view.night;
  if (state.place && $("station").hidden && night !== root.classList.contains("night")) root.classList.toggle("night", night);
}

function drawSetup() {
  // The box may take the form away for a moment, which must not take a field from under a finger.
  const isInUse = setup.contains(document.activeElement) && state.view.stage !== "play";
  if (state.form) for (const drawPart of [drawSeats, drawDeck, drawSettings]) drawPart(state.form);
  if (state.form || !isInUse) setup.hidden = !state.form;
}

function draw() {
  const focused = document.activeElement;
  const hadFocus = hostMain.contains(focused);
  const isNewScreen = screens[state.place]?.hidden;
  for (const [place, screen] of Object.entries(screens)) screen.hidden = place !== state.place;
  for (const drawPart of [drawTabs, drawStatus, drawQuestion, drawControls, drawSetup, drawDialog, followNight]) drawPart();
  drawPeople(!setup.hidden);
  resign.hidden = state.view.night;
  const hasLostFocus = hadFocus && (document.activeElement === document.body || document.activeElement.closest("[hidden]"));
  if (isNewScreen || hasLostFocus) screens[state.place]?.querySelector("h1").focus();
}

function hold(message, place) {
  token = message.token;
  keep("host_token", token);
  state.place = place;
  showNotice("");
}

function showRefusal(text) {
  showNotice(text);
  markRefusedField();
  undoRefusedPick();
}

function closeQuestion() {
  Object.assign(state, { prompt: null, commands: [] });
  forgetQuestion();
}

const handlers = {
  open() {
    Object.assign(state, { online: true, answeredToken: "" });
    token = recall("host_token") || token;
    if (token) state.send({ type: "resume", token });
    else state.place = "door";
  },
  lost: () => (state.online = false),
  waiting(message) {
    shareCode();
    hold(message, "waiting");
  },
  hosting: (message) => hold(message, "hosting"),
  unseated({ reason }) {
    if (recall("host_token") === token) keep("host_token", ""); // Another tab may have a newer one.
    token = "";
    state.place = "door";
    closeQuestion();
    offerKnownCode();
    showNotice(say(SHUT_OUT_KEYS[reason]));
  },
  refused({ reason }) {
    state.answeredToken = "";
    showRefusal(say(reason, rangeOfPlayers()));
  },
  accepted: closeQuestion,
  view(view) {
    state.view = view;
    setClock("timer", view.timer_seconds);
  },
  countdown: ({ seconds }) => setClock("countdown", seconds),
  captions: ({ lines }) => (state.caption = lines.filter((line) => !line.aside).at(-1)?.text ?? ""),
  caption: ({ text, aside }) => aside || (state.caption = text),
  joined: (message) => (state.joined = message.seats),
  invitation: (message) => (state.invitation = message),
  host_away: (message) => (state.away = message.seats),
  host_view: ({ volume, can_pause, form }) => Object.assign(state, { volume, canPause: can_pause, form }),
  host_prompt: ({ prompt, commands, token: promptToken }) => Object.assign(state, { prompt, commands, promptToken }),
  host_notice: ({ text }) => showRefusal(text),
};

function thenDraw(handle) {
  return (message) => {
    handle(message);
    draw();
  };
}

hostMain.append(...Object.values(screens), dialog, notice);
offerKnownCode();
addTabs();
draw();
// The seat's link fetches the words for the whole document, and sets its language when it has them.
new MutationObserver(draw).observe(root, { attributeFilter: ["lang"] });
new MutationObserver(followNight).observe(root, { attributeFilter: ["class"] });
state.send = openLink(Object.fromEntries(Object.entries(handlers).map(([type, handle]) => [type, thenDraw(handle)])));
