// The role and the secrets. Their words enter the page only when the player asks for them.

import { $, make, say, write } from "./page.js";
import { chosen, speak } from "./settings.js";

const COVERS = ["role", "secrets"];
const HOLD_KEYS = [" ", "Enter"];

let known = { role: null, holdings: [], nights: [] };
let uncovered = null;

export function learn(secrets) {
  known = secrets;
  drawCovers();
}

export function cover() {
  write($("whisper"), "");
  uncover(null);
}

export function drawCovers() {
  for (const id of COVERS) {
    write($(id).querySelector("small"), say(chosen("tap_to_see") ? "tap" : "hold"));
    $(id).setAttribute("aria-expanded", uncovered === id);
  }
  const name = uncovered === "role" && known.role?.name;
  const paragraphs = uncovered ? linesOf(uncovered).map((line) => make("p", "", line)) : [];
  $("uncovered").replaceChildren(...(name ? [make("p", "name", name)] : []), ...paragraphs);
  $("uncovered").hidden = !uncovered;
}

function linesOf(id) {
  if (id === "role") return [known.role?.text ?? say("no_role")];
  const nights = [...known.nights].reverse().flatMap(({ title, lines }) => [title, ...lines]);
  const lines = [...known.holdings, ...nights];
  return lines.length ? lines : [say("no_secrets")];
}

function uncover(id) {
  uncovered = id;
  drawCovers();
}

// A screen reader cannot hold a button. It is told the secret, and the screen shows nothing.
function whisper(id) {
  const text = linesOf(id).join(" ");
  $("whisper").replaceChildren(make("span", "", text));
  speak(text, { interrupt: true });
}

function press(id) {
  if (!chosen("tap_to_see")) uncover(id);
}

function release() {
  if (!chosen("tap_to_see")) uncover(null);
}

function activate(id) {
  if (chosen("tap_to_see") && uncovered === id) return cover();
  if (chosen("tap_to_see")) uncover(id);
  whisper(id);
}

for (const id of COVERS) {
  const on = (type, listener) => $(id).addEventListener(type, listener);
  on("pointerdown", () => press(id));
  on("click", () => activate(id));
  on("contextmenu", (event) => event.preventDefault());
  on("keydown", (event) => {
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    press(id);
    activate(id);
  });
  on("keyup", (event) => {
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault();
    release();
  });
  on("blur", () => {
    write($("whisper"), "");
    if (uncovered === id) release();
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) on(type, release);
}
document.addEventListener("visibilitychange", cover);
addEventListener("blur", cover);
