// The bar that switches between the host's page and the host's own seat.

import { closeDialog } from "./host-dialog.js";
import { labelled, withAttributes } from "./host-parts.js";
import { state } from "./host-state.js";
import { button, make, say, write } from "./page.js";

const seatMain = document.querySelector("main");
export const hostMain = withAttributes(make("main"), { id: "host" });
const mark = withAttributes(make("span", "host-mark", "●"), { "aria-hidden": true });
const hostTab = button("", () => showTab(hostMain), labelled("span", "", "host_tab"), mark);
const seatTab = button("", () => showTab(seatMain), labelled("span", "", "host_seat_tab"));
const news = withAttributes(make("span", "unseen"), { id: "host-news", role: "status" });
const bar = withAttributes(make("nav", "", hostTab, seatTab, news), { id: "host-tabs" });

function showTab(shown) {
  closeDialog(); // An open dialog that is hidden would leave the whole document inert.
  const hadFocus = !shown.contains(document.activeElement) && document.activeElement.closest("main");
  const changes = shown.hidden;
  for (const [main, tab] of [[hostMain, hostTab], [seatMain, seatTab]]) {
    main.hidden = main !== shown;
    tab.setAttribute("aria-current", main === shown ? "page" : "false");
  }
  if (changes) scrollTo(0, 0);
  if (hadFocus) [...shown.querySelectorAll("h1")].find((each) => each.offsetParent)?.focus();
  drawTabs();
}

export function addTabs() {
  hostTab.setAttribute("aria-describedby", news.id);
  document.body.prepend(bar);
  seatMain.after(hostMain);
  showTab(location.pathname === "/host" ? hostMain : seatMain);
  document.addEventListener("seat-needed", () => showTab(seatMain));
}

export function drawTabs() {
  const { prompt } = state;
  const isAsked = hostMain.hidden && Boolean(prompt?.options.length || prompt?.seats.length);
  // A player who is no longer the host has no use for the bar.
  bar.hidden = state.place === "door" && hostMain.hidden && location.pathname !== "/host";
  bar.setAttribute("aria-label", say("host_tabs"));
  hostTab.classList.toggle("host-asked", isAsked);
  write(news, isAsked ? say("host_question_waits") : "");
}
