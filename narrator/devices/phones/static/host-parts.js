// The elements that the host's page is built from.

import { nameAt, playerAt } from "./host-state.js";
import { button, make, say } from "./page.js";

export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Its words follow the language.
export function labelled(tag, className, key) {
  return withAttributes(make(tag, className, say(key)), { "data-label": key });
}

export const heading = (tag, className) => withAttributes(make(tag, className), { tabindex: -1 });

// A button that is switched off keeps its place and the focus, which a disabled one would drop.
export const enable = (element, isOn) => element.setAttribute("aria-disabled", !isOn);

const isEnabled = (element) => element.getAttribute("aria-disabled") !== "true";

// A button that may be tapped many times in a row.
export function stepper(act, sign) {
  const element = button("host-step", () => isEnabled(element) && act(), sign);
  element.type = "button";
  return element;
}

// The second half of a double tap, or a key that is held down, would land on whatever comes next.
export function action(className, act, ...children) {
  const element = button(className, (event) => event.detail < 2 && isEnabled(element) && act(event), ...children);
  element.type = "button";
  element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return element;
}

export const labelledAction = (className, act, key) => action(className, act, labelled("span", "", key));

export function seatButton(seat, act) {
  const element = action("", act, make("b", "", seat), ...(nameAt(seat) ? [" ", make("small", "", nameAt(seat))] : []));
  return withAttributes(element, { "aria-label": playerAt(seat) });
}

export const seatGrid = (seats, act) => make("div", "host-grid", ...seats.map((seat) => seatButton(seat, () => act(seat))));

export function folded(key, ...children) {
  return make("details", "host-fold", labelled("summary", "", key), make("div", "host-stack", ...children));
}

// Keeps one row for each key in `parent`, and returns the function that draws a list of items.
// A row is `{ element, draw }`. It stays in place, with its focus and whatever was typed into it.
export function rows(parent, keyOf, makeRow) {
  const made = new Map();
  return (items) => {
    const wanted = items.map(keyOf);
    for (const [key, row] of made) {
      if (wanted.includes(key)) continue;
      row.element.remove();
      made.delete(key);
    }
    items.forEach((item, at) => {
      if (!made.has(wanted[at])) made.set(wanted[at], makeRow(item));
      const row = made.get(wanted[at]);
      if (parent.children[at] !== row.element) parent.insertBefore(row.element, parent.children[at] ?? null);
      row.draw(item);
    });
  };
}
