// The role and the secrets. Their words enter the page only when the player asks for them.

import { $, keepingFocus, make, say, write } from "./page.js";
import { picture } from "./pictures.js";
import { sections } from "./seat-record.js";
import { chosen, speak } from "./settings.js";

export const NO_SECRETS = { role: null, holdings: [], nights: [], followed: [] };

const COVERS = ["role", "secrets"];
const HOLD_KEYS = [" ", "Enter"];
const SCROLL_KEYS = { ArrowDown: 0.25, ArrowUp: -0.25, PageDown: 0.8, PageUp: -0.8 }; // in cards' heights
const MARGIN_PX = 8;
const LEAST_CARD_EMS = 14; // With less room than this beside its button, the card takes the whole screen.

const card = $("uncovered");
let known = NO_SECRETS;
let lostAnswer = "";
let uncovered = null;
let pressedAtY = null;

export function learn(secrets) {
  // The button that was tapped to uncover these may now be one that has to be held.
  if (known.followed.length && !secrets.followed.length) cover();
  known = secrets;
  drawCovers();
}

// At night a notice cannot stay on the screen, so word of a lost answer is kept with the secrets.
export function keepLostAnswer(text) {
  lostAnswer = text;
  drawCovers();
}

export function cover() {
  write($("whisper"), "");
  uncover(null);
}

// A card that was tapped open would hide a new question.
export function coverUnlessHeld() {
  if (uncovered && takesTaps(uncovered)) cover();
}

export const isUncovered = () => uncovered !== null;

// All that a dead player follows is too long to read with a finger held down.
const takesTaps = (id) => chosen("tap_to_see") || (id === "secrets" && known.followed.length > 0);

export function drawCovers() {
  for (const id of COVERS) {
    write($(id).querySelector("small"), say(takesTaps(id) ? "tap" : "hold"));
    $(id).setAttribute("aria-expanded", uncovered === id);
  }
  keepingFocus($("secrets"), () => (card.hidden = !uncovered));
  if (!uncovered) return card.replaceChildren();
  const { scrollTop } = card;
  card.setAttribute("aria-label", say(uncovered));
  card.replaceChildren(...(uncovered === "role" ? roleCard() : sections(secretSections(), "h2")));
  placeCard($(uncovered).getBoundingClientRect());
  if (card.scrollHeight > card.clientHeight + 1) {
    card.append(make("p", "read-on", say(takesTaps(uncovered) ? "scroll_on" : "slide_on")));
  }
  card.scrollTop = scrollTop;
}

function roleCard() {
  if (!known.role) return [make("p", "", say("no_role"))];
  const { id, name, text } = known.role;
  return [make("div", "role-face", picture(id), make("p", "name", name)), make("p", "", text)];
}

function secretSections() {
  const all = [
    { title: "", lines: [lostAnswer, ...known.holdings].filter(Boolean) },
    ...[...known.nights].reverse(),
    ...known.followed,
  ].filter(({ lines }) => lines.length);
  return all.length ? all : [{ title: "", lines: [say("no_secrets")] }];
}

// The card lies over the page, so that it moves nothing and is whole on the screen.
function placeCard(button) {
  const least = LEAST_CARD_EMS * parseFloat(getComputedStyle(document.body).fontSize);
  const top = innerHeight - button.bottom < least ? 0 : Math.max(0, button.bottom);
  card.style.setProperty("top", `${top + MARGIN_PX}px`);
  card.style.setProperty("max-height", `${innerHeight - top - MARGIN_PX}px`);
}

function uncover(id) {
  if (id !== uncovered) card.scrollTop = 0;
  uncovered = id;
  drawCovers();
}

// A screen reader cannot hold a button. It is told the secret, and the screen shows nothing.
function whisper(id) {
  const titled = ({ title, lines }) => (title ? [say("read_title", { title }), ...lines] : lines);
  const text = id === "role" ? known.role?.text ?? say("no_role") : secretSections().flatMap(titled).join(" ");
  $("whisper").replaceChildren(make("span", "", text));
  speak(text, { interrupt: true });
}

function press(id) {
  if (!takesTaps(id)) uncover(id);
}

function release(id) {
  pressedAtY = null;
  if (uncovered === id && !takesTaps(id)) uncover(null);
}

function activate(id) {
  if (takesTaps(id) && uncovered === id) return cover();
  if (takesTaps(id)) uncover(id);
  whisper(id);
}

// The finger that holds the button slides down to scroll, and reaches the end before the screen's edge.
function slide({ clientY }) {
  if (pressedAtY === null) return;
  const reach = 0.8 * (innerHeight - pressedAtY);
  card.scrollTop = (clientY - pressedAtY) * Math.max(1, (card.scrollHeight - card.clientHeight) / reach);
}

for (const id of COVERS) {
  const on = (type, listener) => $(id).addEventListener(type, listener);
  on("pointerdown", (event) => {
    if (takesTaps(id)) return;
    pressedAtY = event.clientY;
    if (event.isTrusted) $(id).setPointerCapture(event.pointerId);
    press(id);
  });
  on("pointermove", slide);
  on("click", () => activate(id));
  on("contextmenu", (event) => event.preventDefault());
  on("keydown", (event) => {
    if (uncovered && event.key in SCROLL_KEYS) {
      event.preventDefault();
      card.scrollTop += SCROLL_KEYS[event.key] * card.clientHeight;
    }
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    press(id);
    activate(id);
  });
  on("keyup", (event) => {
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault();
    release(id);
  });
  on("blur", () => {
    write($("whisper"), "");
    release(id);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) on(type, () => release(id));
}
card.addEventListener("click", () => takesTaps(uncovered) && cover());
// The card must not hide whatever the keyboard has moved on to.
document.addEventListener("focusin", ({ target }) => {
  if (uncovered && !target.closest(".covers, #uncovered")) cover();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && cover());
document.addEventListener("visibilitychange", cover);
addEventListener("blur", cover);
