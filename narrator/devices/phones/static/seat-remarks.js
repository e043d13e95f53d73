// Lines for this player alone, such as the wolves' tally. They never move a question's buttons.

import { $, say, writeLines } from "./page.js";
import { speak } from "./settings.js";

let shown = [];

export function showRemarks({ lines }) {
  for (const line of lines.filter((each) => !shown.includes(each))) speak(line);
  shown = lines;
  writeLines($("remarks"), lines);
  showNewest();
}

// It is called whenever the buttons are drawn. Remarks that bear on a question go above its buttons,
// in a box whose height is then fixed. If there are none yet, any that come go below the buttons.
export function placeRemarks({ hasButtons, expectsMore }) {
  const remarks = $("remarks");
  const isAbove = hasButtons && (expectsMore || shown.length > 0);
  remarks.classList.toggle("above", isAbove);
  remarks.classList.toggle("changing", isAbove && expectsMore);
  remarks.style.removeProperty("height");
  if (isAbove) remarks.style.setProperty("height", `${remarks.offsetHeight}px`);
  showNewest();
}

function showNewest() {
  const remarks = $("remarks");
  const overflows = remarks.scrollHeight > remarks.clientHeight + 1;
  remarks.setAttribute("aria-label", say("remarks"));
  if (overflows) remarks.tabIndex = 0;
  else if (document.activeElement !== remarks) remarks.removeAttribute("tabindex");
  remarks.scrollTop = overflows ? remarks.lastChild.offsetTop - remarks.firstChild.offsetTop : 0;
}
