// The moderator's lines on the table's page. The latest is the big line, unless it is a key hint.

import { $, make, write } from "./page.js";

const KEPT_CAPTIONS = 30;
const LONG_MENU_ROWS = 6; // A menu with more rows takes the room of the other cards.
const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.52, 0.45, 0.4];

const drawnFrom = new WeakMap(); // This gives the text that each paragraph was made from.

function paragraph(text) {
  const [heading, ...items] = text.split("\n");
  const made = items.length
    ? make("div", "menu", make("p", "", heading), make("ul", "", ...items.map((item) => make("li", "", item))))
    : make("p", "", text);
  drawnFrom.set(made, text);
  return made;
}

export function addCaption({ text, aside }) {
  write($("key-hint"), aside ? text : "");
  if (aside) return;
  $("captions").append(paragraph(text));
  if ($("captions").children.length > KEPT_CAPTIONS) $("captions").firstChild.remove();
}

// Paragraphs that are still wanted stay, so that a screen reader hears only the new ones.
export function setCaptions(lines) {
  const texts = lines.filter(({ aside }) => !aside).slice(-KEPT_CAPTIONS).map(({ text }) => text);
  let kept = 0;
  for (const old of [...$("captions").children]) {
    if (drawnFrom.get(old) === texts[kept]) kept += 1;
    else old.remove();
  }
  $("captions").append(...texts.slice(kept).map(paragraph));
  write($("key-hint"), lines.at(-1)?.aside ? lines.at(-1).text : "");
}

// Sets the big line smaller until all of it shows, and scrolls to it.
export function fitCaptions() {
  const captions = $("captions");
  const latest = captions.lastElementChild;
  $("table").classList.toggle("long-menu", latest?.querySelectorAll("li").length > LONG_MENU_ROWS);
  if (!latest) return;
  for (const scale of SCALES) {
    captions.style.setProperty("--scale", scale);
    if (latest.offsetHeight <= captions.clientHeight) break;
  }
  // Earlier lines fade out towards the top, and the fading must stop short of the big line.
  captions.style.setProperty("--above", `${Math.max(0, captions.clientHeight - latest.offsetHeight)}px`);
  captions.scrollTop = latest.offsetTop;
}
