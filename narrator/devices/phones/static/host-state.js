// What the box has told the host's page, and the way to send it a request.

import { make, say, write } from "./page.js";

const NOTICE_MS = 10000;

export const state = {
  place: "", // This is "door", "waiting" or "hosting", once it is known.
  online: false,
  view: { title: "", night: false, stage: "setup", seats: [], waiting_for: [] },
  joined: [],
  away: null, // It is null at night, when the box does not tell.
  invitation: null,
  caption: "",
  volume: 0,
  canPause: false,
  form: null,
  prompt: null,
  commands: [],
  promptToken: "",
  answeredToken: "",
  send: () => false,
};

export const notice = make("p", "host-notice");
notice.setAttribute("role", "alert");
notice.addEventListener("click", () => showNotice(""));
let fading;

export function showNotice(text) {
  clearTimeout(fading);
  write(notice, text);
  if (text) fading = setTimeout(showNotice, NOTICE_MS, "");
}

// Returns whether the request could be sent.
export function request(type, fields = {}) {
  const sent = state.send({ type, ...fields });
  showNotice(sent ? "" : say("host_offline"));
  return sent;
}

// A second tap, made before the box has replied to the first, is not sent.
export function answer(text) {
  const token = state.promptToken;
  if (token !== state.answeredToken && request("answer", { token, answer: text })) state.answeredToken = token;
}

// The seat's script has names of its own, but only once it is in the lobby or seated.
export const nameAt = (seat) => state.view.seats.find((each) => each.seat === seat)?.name ?? "";

export const playerAt = (seat) => say(nameAt(seat) ? "named_player" : "player", { seat, name: nameAt(seat) });

// Returns "joined", "away" or "none".
export function phoneAt(seat) {
  if (!state.joined.includes(seat)) return "none";
  return state.away?.includes(seat) ? "away" : "joined";
}

export function phoneWords(seat) {
  return { joined: say("host_joined"), away: say("host_away"), none: say("host_no_phone") }[phoneAt(seat)];
}
