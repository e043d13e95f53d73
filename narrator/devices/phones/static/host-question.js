// The question that the box is putting to the table. Its card has a fixed size, and scrolls.

import { action, enable, heading, seatButton, withAttributes } from "./host-parts.js";
import { answer, playerAt, request, state } from "./host-state.js";
import { listed, make, same, say, write } from "./page.js";

// A finger that was on its way to the last question must not answer the new one.
const SETTLING_MS = 350;
// These answers carry the evening on, so the first option stands out if it is one of them.
const USUAL_ANSWERS = ["done", "rematch", "resume"];

const title = withAttributes(heading("h2", "host-big"), { id: "host-question", "aria-live": "polite" });
const choices = withAttributes(make("div", "host-stack"), { id: "host-choices" });
export const question = withAttributes(make("section", "card host-question", title, choices), {
  "aria-labelledby": title.id, tabindex: 0,
});

let asked = null; // This outlasts a moment without a prompt, so that picks are not lost.
let picks = [];
let choice = null; // This is `{ answer, label, warning }` while it waits to be confirmed.
let drawn;
let settling;

export function forgetQuestion() {
  asked = null;
}

export function drawQuestion() {
  const { prompt } = state;
  if (prompt && !same(prompt, asked)) [asked, picks, choice] = [prompt, [], null];
  const wanted = [prompt, choice, say("host_idle"), tableSizes()];
  if (same(wanted, drawn)) return;
  if (prompt && !same(prompt, drawn?.[0])) ignoreTapsBriefly();
  drawn = wanted;
  const hadFocus = choices.contains(document.activeElement);
  const [text, ...controls] = !prompt ? [""] : choice ? confirming() : choosing();
  question.classList.toggle("host-asking", Boolean(text) || controls.length > 0);
  write(title, text || say("host_idle"));
  title.classList.toggle("host-long", title.textContent.length > 90);
  choices.replaceChildren(...controls);
  question.scrollTop = 0;
  if (hadFocus) title.focus();
}

function ignoreTapsBriefly() {
  clearTimeout(settling);
  choices.classList.add("host-settling");
  settling = setTimeout(() => choices.classList.remove("host-settling"), SETTLING_MS);
}

function choose(chosen) {
  choice = chosen;
  drawQuestion();
}

function choosing() {
  const options = asked.options.map((option) => {
    const isGrave = option.grave || option.warning;
    const isUsual = option === asked.options[0] && !asked.seats.length && USUAL_ANSWERS.includes(option.answer);
    const act = () => (isGrave ? choose(option) : answer(option.answer));
    return action(isGrave ? "host-grave" : isUsual ? "primary" : "", act, option.label);
  });
  const list = options.length ? [make("div", "host-options", ...options)] : [];
  return [asked.text, ...list, ...seatPicker(), ...sizePicker()];
}

// The box asks first how many are playing, and that question comes with no options.
function tableSizes() {
  const { form, prompt } = state;
  if (!prompt || form?.players !== 0 || prompt.options.length || prompt.seats.length) return [];
  return Array.from({ length: form.most_players - form.fewest_players + 1 }, (_, at) => form.fewest_players + at);
}

function sizePicker() {
  const buttons = tableSizes().map((count) => action("", () => request("set_players", { count }), count));
  return buttons.length ? [make("div", "host-grid", ...buttons)] : [];
}

function confirming() {
  const yes = action("primary", () => answer(choice.answer), say("confirm"));
  const back = action("host-quiet", () => choose(null), say("back"));
  const hint = make("p", "hint", choice.warning || asked.text);
  return [say("sure", { choice: choice.label }), hint, make("div", "host-options", yes, back)];
}

function confirmPicks() {
  choose({ answer: picks.join(" "), label: listed(picks.map(playerAt)) || say("nobody") });
}

function seatPicker() {
  const { seats, fewest, most } = asked;
  if (!seats.length) return [];
  if (fewest === 1 && most === 1) {
    const pick = (seat) => {
      picks = [seat];
      confirmPicks();
    };
    return [make("div", "host-grid", ...seats.map((seat) => seatButton(seat, () => pick(seat))))];
  }
  const next = action("primary host-next", confirmPicks, say("next"));
  const buttons = seats.map((seat) => seatButton(seat, () => toggle(seat)));
  const mark = () => {
    buttons.forEach((each, at) => each.setAttribute("aria-pressed", picks.includes(seats[at])));
    enable(next, picks.length >= fewest);
  };
  const toggle = (seat) => {
    picks = (picks.includes(seat) ? picks.filter((each) => each !== seat) : [...picks, seat]).slice(-most);
    mark();
  };
  mark();
  const hint = say(fewest === most ? "pick_exactly" : "pick_between", { count: most, fewest, most });
  return [make("p", "hint", hint), make("div", "host-grid", ...buttons), next];
}
