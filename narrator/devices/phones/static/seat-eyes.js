// Tells a player who cannot hear the calls when to open and close his eyes, if he has asked for that.

import { $, keepingFocus, say, showNotice, write } from "./page.js";
import { chosen, vibratePattern } from "./settings.js";

// Each is a list of milliseconds, on and off in turn.
const PATTERNS = {
  eyes_open: [250, 150, 250],
  eyes_close: [900],
  eyes_dawn: [120, 100, 120, 100, 120, 100, 120, 100, 120],
};
const SETTLE_MS = 250; // Dawn comes as two frames, in either order, and must give one signal.
const LIGHT_MS = 5000;
const WORDS_MS = 4000;

let known = {};
let signalled = null; // It is null until the page has learnt how things stand.
let sawNight = false;
let settling;
let dimming;

// `news` may have `areOpen`, and `night` with `stage`.
export function followEyes(news) {
  known = { ...known, ...news };
  if (known.areOpen === undefined) return;
  signalled ??= wanted();
  settling ??= setTimeout(settle, SETTLE_MS);
}

export function forgetEyes() {
  clearTimeout(settling);
  [known, signalled, sawNight, settling] = [{}, null, false, undefined];
  putLightOut();
}

// A player can feel what he has just turned on.
export function showSampleSignal(setting) {
  if (setting === "eyes_vibration" && chosen(setting)) vibratePattern(PATTERNS.eyes_open);
}

function wanted() {
  if (!known.areOpen) return "eyes_close";
  // A box that has just restarted shows its set-up for a moment, which is no dawn.
  return known.night || known.stage === "setup" ? "eyes_open" : "eyes_dawn";
}

function settle() {
  const [before, now] = [signalled, wanted()];
  [signalled, settling] = [now, undefined];
  const isNews = before === "eyes_close" || now === "eyes_close" || (now === "eyes_dawn" && sawNight);
  if (now !== before && isNews) signal(now);
  sawNight = Boolean(known.night);
}

function signal(kind) {
  if (chosen("eyes_vibration")) vibratePattern(PATTERNS[kind]);
  if (chosen("eyes_light") && kind !== "eyes_close") return putLightOn(say(kind));
  putLightOut();
  if (chosen("eyes_vibration") || chosen("eyes_light")) showNotice(say(kind), WORDS_MS);
}

// The light is steady, since a flashing one can bring on a seizure.
function putLightOn(words) {
  document.dispatchEvent(new Event("seat-needed"));
  write($("wake-light"), words);
  $("wake-light").hidden = false;
  clearTimeout(dimming);
  dimming = setTimeout(putLightOut, LIGHT_MS);
}

function putLightOut() {
  keepingFocus($("question"), () => ($("wake-light").hidden = true));
}

$("wake-light").addEventListener("click", putLightOut);
addEventListener("keydown", putLightOut);
