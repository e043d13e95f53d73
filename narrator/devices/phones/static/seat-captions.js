// The moderator's latest line, and the earlier ones. A line about the box's keys is left out.

import { $, keepingFocus, make, markList, write } from "./page.js";

const KEPT_LINES = 300;

let lines = [];

export function showCaptions(message) {
  lines = message.lines.filter((line) => !line.aside).map((line) => line.text);
  drawLatest();
  drawEarlier();
}

export function addCaption({ text, aside }) {
  if (aside) return;
  if (lines.length && $("earlier-fold").open) $("earlier").prepend(make("p", "", lines.at(-1)));
  lines = [...lines, text].slice(-KEPT_LINES);
  drawLatest();
}

function drawLatest() {
  $("said").hidden = !lines.length;
  write($("caption"), lines.at(-1) ?? "");
  markList($("caption"));
  keepingFocus($("question"), () => ($("earlier-fold").hidden = lines.length < 2));
}

// The newest comes first. There are hundreds, so they are in the page only while they are asked for.
function drawEarlier() {
  const shown = $("earlier-fold").open ? lines.slice(0, -1).reverse() : [];
  $("earlier").replaceChildren(...shown.map((line) => make("p", "", line)));
}

$("earlier-fold").addEventListener("toggle", drawEarlier);
