// Nobody scrolls a television, so a long list turns its own pages. The style sheet flows each list
// into columns that run off to the right, and a page is as many columns as show at once.

import { say, write } from "./page.js";

const LONGEST_PAGE_MS = 12000;
const LONGEST_CYCLE_MS = 60000;

const turners = new Map(); // For each list, this holds its number of pages and its timer.

const pageWidth = (list) => list.getBoundingClientRect().width + (parseFloat(getComputedStyle(list).columnGap) || 0);
const pageShown = (list) => Math.ceil(list.scrollLeft / pageWidth(list) - 0.05);

export const pageCount = (list) => (list.clientWidth ? Math.ceil(list.scrollWidth / pageWidth(list) - 0.01) : 1);

function showPageNumber(list) {
  const pages = pageCount(list);
  const number = pages > 1 ? say("tv_page", { page: pageShown(list) + 1, pages }) : "";
  write(list.closest(".card").querySelector(".page-number"), number);
}

function turn(list) {
  if (list.matches(":focus, :hover")) return; // Somebody is reading it at his own pace.
  list.scrollLeft = ((pageShown(list) + 1) % pageCount(list)) * pageWidth(list);
  showPageNumber(list);
}

// New contents start on their first page, and get a whole page's time there.
export function rewind(list) {
  list.scrollLeft = 0;
  clearInterval(turners.get(list)?.timer);
  turners.delete(list);
}

// Call this whenever a list or the room for it may have changed.
export function layOutPages() {
  for (const list of document.querySelectorAll(".paged")) {
    const pages = pageCount(list);
    if (turners.get(list)?.pages !== pages) {
      rewind(list);
      const pageMs = Math.min(LONGEST_PAGE_MS, LONGEST_CYCLE_MS / pages);
      turners.set(list, { pages, timer: pages > 1 ? setInterval(turn, pageMs, list) : undefined });
    }
    list.onscroll = () => showPageNumber(list);
    showPageNumber(list);
  }
}
