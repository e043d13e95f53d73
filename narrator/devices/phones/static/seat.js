// A phone: the room code, then a seat, then that seat's station.

import { cover, drawCovers, learn } from "./covers.js";
import "./glow.js";
import { connect, door, send, turnedAway } from "./link.js";
import {
  $, button, countDown, keep, keepingFocus, learnNames, listed, make, markList, nameOf, notify, player,
  recall, say, showScreen, write, writeLines,
} from "./page.js";
import { accepted, ask, drawPrompt, rejected, setNight } from "./prompt.js";
import { chosen, offerSettings, speak } from "./settings.js";

const REFUSAL_MS = 6000; // a refusal that stayed on screen would show who had been awake

const knock = door("enter");
let seat = null;
let token = "";
let view = { title: "", seats: [] };
let offered = [];
let remarks = [];
let inLobby = false;

function darken(night) {
  if (night !== document.documentElement.classList.contains("night")) cover();
  document.documentElement.classList.toggle("night", night);
  setNight(night);
}

function drawLobby() {
  const list = $("free-seats");
  write($("lobby-hint"), say(offered.length ? "pick_hint" : "no_seats"));
  // Buttons are changed in place, since others take seats while this player is still choosing.
  if (list.children.length !== offered.length) {
    const claim = (at) => {
      notify(null);
      send({ type: "claim", seat: offered[at].seat });
    };
    const buttons = offered.map((_, at) => button("", (event) => event.detail < 2 && claim(at)));
    keepingFocus($("lobby").querySelector("h1"), () => list.replaceChildren(...buttons));
  }
  offered.forEach(({ seat, taken }, at) => {
    const element = list.children[at];
    element.classList.toggle("taken", taken);
    const notes = [nameOf(seat), taken && say("taken")].filter(Boolean);
    element.replaceChildren(seat, ...notes.flatMap((note) => [" ", make("small", "name", note)]));
    element.setAttribute("aria-label", `${player(seat)} ${taken ? say("taken") : ""}`);
  });
}

function drawHeadings() {
  const own = view.seats.find((each) => each.seat === seat) ?? { alive: true };
  const facts = [!own.alive && "dead", own.badge && "badge", own.speaking && "speaking"];
  write($("waiting-title"), say("waiting_title", { seat }));
  write($("player"), player(seat));
  keepingFocus($("player"), () => ($("name-form").hidden = !view.takes_names));
  write($("standing"), listed([view.title, ...facts.map((fact) => fact && say(fact))]));
}

function applySettings() {
  // The box says these lines aloud, so by default a screen reader does not talk over it.
  $("caption").setAttribute("aria-live", chosen("read_captions") ? "polite" : "off");
  cover();
}

function hold(message, screen) {
  ({ seat, token } = message);
  keep("token", token);
  inLobby = false;
  drawHeadings();
  if ($(screen).hidden) notify(null);
  showScreen(screen);
}

function showRemarks({ lines }) {
  for (const line of lines.filter((each) => !remarks.includes(each))) speak(line);
  remarks = lines;
  writeLines($("remarks"), lines);
}

function showCaption(text) {
  write($("caption"), text);
  markList($("caption"));
}

function wipe() {
  speak("", { interrupt: true });
  learn({ role: null, holdings: [], nights: [] });
  cover();
  showRemarks({ lines: [] });
  ask({ prompt: null });
}

function leaveSeat({ reason }) {
  if (recall("token") === token) keep("token", ""); // unless another tab has a newer one
  seat = null;
  token = "";
  showScreen(recall("code") ? "lobby" : "door");
  wipe();
  darken(false);
  notify(reason);
  knock();
}

$("name-form").addEventListener("submit", (event) => {
  event.preventDefault();
  notify(null);
  send({ type: "name", name: $("own-name").value });
});

offerSettings(applySettings);
applySettings();
connect({
  open() {
    inLobby = false;
    token = recall("token") || token;
    if (token) return send({ type: "resume", token });
    darken(false);
    knock();
  },
  relabelled() {
    for (const draw of [drawLobby, drawHeadings, drawCovers, drawPrompt]) draw();
  },
  lobby(message) {
    inLobby = true;
    offered = message.seats;
    learnNames(offered);
    drawLobby();
    showScreen("lobby");
  },
  refused({ reason }) {
    notify(reason, token ? REFUSAL_MS : null);
    if (token) rejected();
    else if (!inLobby) turnedAway(reason);
  },
  view(message) {
    view = message;
    learnNames(view.seats);
    darken(view.night);
    drawHeadings();
    countDown(view.timer_seconds);
  },
  record({ story }) {
    writeLines($("story"), story.flatMap(({ title, lines }) => [title, ...lines]));
    $("told").hidden = !story.length;
  },
  waiting: (message) => hold(message, "waiting"),
  seated: (message) => hold(message, "station"),
  unseated: leaveSeat,
  captions: ({ lines }) => showCaption(lines.findLast((line) => !line.aside)?.text ?? ""),
  caption: ({ text, aside }) => aside || showCaption(text),
  secrets: learn,
  remarks: showRemarks,
  prompt: ask,
  accepted,
});
