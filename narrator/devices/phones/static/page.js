// What both pages are built from. Words reach the page only as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Writing the same words again would make a screen reader repeat them.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Keeps the paragraphs that are still wanted, so that a live region speaks only the new ones.
export function writeLines(element, lines) {
  let kept = 0;
  for (const old of [...element.children]) {
    if (old.textContent === lines[kept]) kept += 1;
    else old.remove();
  }
  element.append(...lines.slice(kept).map((line) => make("p", "", line)));
}

let labels = {};

export function say(key, values = {}) {
  return (labels[key] ?? "").replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

let names = new Map();

// `seats` is a list from the box, in which a seat may have a name.
export function learnNames(seats) {
  names = new Map(seats.map(({ seat, name }) => [seat, name]));
}

export const nameOf = (seat) => names.get(seat) || "";

export const player = (seat) => say(nameOf(seat) ? "named_player" : "player", { seat, name: nameOf(seat) });

// In a list, the comma of "Anna, seat 1" would be taken for one between two players.
export const listedPlayer = (seat) => (nameOf(seat) ? say("listed_player", { seat, name: nameOf(seat) }) : player(seat));

// A menu comes as several rows, and is set smaller so that all of it shows.
export function markList(element) {
  element.classList.toggle("list", element.textContent.includes("\n"));
}

export const listed = (items) => items.filter(Boolean).join(say("list_separator"));

// Mandarin has one comma for the items of a list, which is wrong between facts of different kinds.
export const listedFacts = (facts) => facts.filter(Boolean).join(say("fact_separator"));

// An element is not displayed while the host's tab is in front, for example.
export const isDisplayed = (element) => element.getClientRects().length > 0;

// Returns whether the words changed.
export function relabel(message) {
  document.documentElement.lang = message.language;
  if (same(labels, message.labels)) return false;
  labels = message.labels;
  for (const element of document.querySelectorAll("[data-label]")) {
    write(element, say(element.dataset.label));
  }
  return true;
}

let fading;

export function showNotice(text, forMs) {
  clearTimeout(fading);
  const notice = $("notice");
  notice.textContent = text;
  if (text && getComputedStyle(notice).position !== "fixed") notice.scrollIntoView({ block: "nearest" });
  if (forMs) fading = setTimeout(showNotice, forMs, "");
}

export const notify = (key, forMs) => showNotice(key ? say(key) : "", forMs);

export function showScreen(id) {
  if (!$(id).hidden) return;
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== id;
  $(id).querySelector("h1").focus();
}

// Runs a redraw. If that takes away the focused element, focus goes to `fallback`.
export function keepingFocus(fallback, redraw) {
  const focused = document.activeElement;
  redraw();
  if (!focused.isConnected || focused.closest("[hidden]")) fallback.focus({ preventScroll: true });
}

// A browser may forbid storage or run out of it; the page then remembers until it is closed.
const unsaved = new Map();

export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export const secondsUntil = (end) => Math.max(0, Math.ceil((end - Date.now()) / 1000));

export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

let ticker;

export function countDown(seconds) {
  clearInterval(ticker);
  $("timer").hidden = seconds === null;
  if (seconds === null) return;
  const end = Date.now() + seconds * 1000;
  const tick = () => {
    const left = secondsUntil(end);
    const time = clockText(left);
    const label = `${say("time_left")} ${time}`;
    if ($("timer").getAttribute("aria-label") === label) return;
    write($("timer"), time);
    $("timer").setAttribute("aria-label", label);
    $("timer").classList.toggle("urgent", left <= 10);
  };
  tick();
  ticker = setInterval(tick, 250);
}
