// The buttons that a question is answered with. They know nothing of steps or of the box.

import { button, make, nameOf, player, say } from "./page.js";
import { picture } from "./pictures.js";

// The second half of a double tap would land on whatever the first half brought up.
export function action(className, act, ...label) {
  return button(className, (event) => event.detail < 2 && act(), ...label);
}

export function optionButton(option, choose) {
  const element = action(option.warning ? "risky" : "", () => choose(option), option.label);
  if (option.role_id) {
    element.classList.add("card-choice");
    element.prepend(picture(option.role_id));
  }
  element.setAttribute("aria-label", option.label);
  element.dataset.answer = option.answer;
  return element;
}

let isUntucked = false; // It lasts from one speaker to the next, though each brings a new question.

export function tuckAway() {
  isUntucked = false;
}

// Options with a warning are behind a disclosure, so that nobody takes one for the way to go on.
export function optionButtons(options, choose) {
  const buttons = (warned) => options
    .filter((option) => Boolean(option.warning) === warned)
    .map((option) => optionButton(option, choose));
  const tucked = buttons(true);
  if (!tucked.length) return buttons(false);
  const fold = make("details", "tucked", make("summary", "", say("risky_moves")), make("div", "", ...tucked));
  fold.open = isUntucked;
  fold.addEventListener("toggle", () => fold.isConnected && (isUntucked = fold.open));
  return [...buttons(false), fold];
}

function seatLabel(element, seat) {
  element.setAttribute("aria-label", player(seat));
  element.dataset.answer = seat;
  if (nameOf(seat)) element.append(" ", make("small", "name", nameOf(seat)));
  return element;
}

export function oneSeat(seats, pick) {
  return [make("div", "seats", ...seats.map((seat) => seatLabel(action("", () => pick([seat]), seat), seat)))];
}

export function severalSeats({ seats, fewest, most }, pickedBefore, pick) {
  let picks = pickedBefore;
  const complete = () => picks.length >= fewest && picks.length <= most;
  const next = action("primary", () => complete() && pick(picks), say("next"));
  const mark = () => {
    buttons.forEach((each, at) => each.setAttribute("aria-pressed", picks.includes(seats[at])));
    next.setAttribute("aria-disabled", !complete()); // a disabled button would drop the focus
  };
  const toggle = (seat) => {
    picks = picks.includes(seat) ? picks.filter((each) => each !== seat) : [...picks, seat];
    picks = picks.slice(-most);
    mark();
  };
  const buttons = seats.map((seat) => seatLabel(button("", () => toggle(seat), seat), seat));
  mark();
  const hint = say(fewest === most ? "pick_exactly" : "pick_between", { count: most, fewest, most });
  return [make("p", "hint", hint), make("div", "seats", ...buttons), next];
}

// The button names the choice too, since large text may push the heading off the screen.
export function confirmButton(label, act) {
  const element = action("primary", act, say("confirm"), make("small", "", label));
  element.lastChild.setAttribute("aria-hidden", true);
  element.setAttribute("aria-label", say("confirm"));
  element.id = "confirm";
  return element;
}

// Marks the answer that stands, in place. The tag lies over its button, so that no button changes size.
export function markOwnPick(container, answer) {
  for (const element of container.querySelectorAll("[data-answer]")) {
    const isPicked = element.dataset.answer === answer;
    element.setAttribute("aria-pressed", isPicked);
    element.querySelector(".own-pick")?.remove();
    if (isPicked) element.append(make("span", "own-pick", say("your_pick")));
  }
}

// Whether a prompt takes this answer. The box checks it again.
export function offers({ options, seats, fewest, most, extras }, answer) {
  if (options.some((option) => option.answer === answer)) return true;
  const words = answer.split(" ").filter(Boolean);
  const picks = words.filter((word) => seats.includes(Number(word)));
  const rest = words.slice(picks.length).join(" ");
  const endsWell = extras.length ? extras.some((extra) => extra.answer === rest) : !rest;
  return seats.length > 0 && picks.length >= fewest && picks.length <= most && endsWell;
}
