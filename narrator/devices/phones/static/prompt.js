// The open question, step by step: choose, add an extra if there are any, confirm, send.

import { send } from "./link.js";
import { $, button, keepingFocus, listed, make, nameOf, notify, player, say, write } from "./page.js";
import { buzz, speak } from "./settings.js";

// A receipt that stayed would tell the next role to wake that this player had acted.
const RECEIPT_MS = 3000;

let receipt;
let prompt = null;
let token;
let step = "idle";
let picks = [];
let choice; // { answer, label }
let night = false;

export function ask(message) {
  if (message.prompt && message.token === token) {
    // The same question after a reconnection: act only if the last tap was lost.
    if (step === "sending") submit(choice);
    else sendDraft(step === "confirm" ? choice.answer : "");
    return;
  }
  ({ prompt, token } = message);
  picks = [];
  go(prompt ? "choose" : "idle");
  if (!prompt) return;
  notify(null);
  speak(prompt.text);
  buzz();
  $("stage").scrollIntoView({ block: "nearest" });
}

export function accepted() {
  prompt = token = null;
  go("sent");
  speak(say("sent"));
  receipt = setTimeout(() => go("idle"), RECEIPT_MS);
}

export function rejected() {
  if (step === "sending") go("choose");
}

export function setNight(isNight) {
  if (night === isNight) return;
  night = isNight;
  if (!prompt) go("idle");
}

export function drawPrompt() {
  keepingFocus($("question"), () => {
    const [heading, ...controls] = STEPS[step]();
    $("stage").dataset.step = step;
    write($("question"), heading);
    $("choices").replaceChildren(...controls);
  });
}

function go(next) {
  clearTimeout(receipt);
  step = next;
  drawPrompt();
}

const STEPS = {
  idle: () => [say(night ? "idle_night" : "idle")],
  choose: () => [prompt.text, ...seatPicker(), ...prompt.options.map(optionButton)],
  extra: () => [pickedWords(), ...prompt.extras.map(extraButton), backButton()],
  confirm: () => [
    say("sure", { choice: choice.label }),
    make("p", "hint", prompt.text),
    action("primary", () => submit(choice), say("confirm")),
    backButton(),
  ],
  sending: () => [say("sending")],
  sent: () => [say("sent")],
};

// The second half of a double tap would land on whatever the first half brought up.
function action(className, act, label) {
  return button(className, (event) => event.detail < 2 && act(), label);
}

function optionButton(option) {
  const act = () => (option.grave ? confirm(option) : submit(option));
  const element = action("", act, option.label);
  element.dataset.word = option.answer.split(" ")[0];
  return element;
}

function extraButton(extra) {
  const answer = [...picks, extra.answer].join(" ");
  const label = say("with_extra", { seats: pickedWords(), extra: extra.label });
  return action("", () => confirm({ answer, label }), extra.label);
}

function backButton() {
  const back = () => {
    sendDraft("");
    go("choose");
  };
  return action("quiet", back, say("back"));
}

// A secret choice that waits for its confirmation still counts when its time runs out.
function sendDraft(answer) {
  if (prompt.takes_drafts) send({ type: "draft", token, answer });
}

function seatPicker() {
  const { seats, fewest, most } = prompt;
  if (!seats.length) return [];
  if (fewest !== 1 || most !== 1) return severalSeats();
  const pick = (seat) => {
    picks = [seat];
    picked();
  };
  const buttons = seats.map((seat) => named(action("", () => pick(seat), seat), seat));
  return [make("div", "seats", ...buttons)];
}

function severalSeats() {
  const { seats, fewest, most } = prompt;
  const complete = () => picks.length >= fewest && picks.length <= most;
  const next = action("primary", () => complete() && picked(), say("next"));
  const mark = () => {
    buttons.forEach((each, at) => each.setAttribute("aria-pressed", picks.includes(seats[at])));
    next.setAttribute("aria-disabled", !complete()); // a disabled button would drop the focus
  };
  const toggle = (seat) => {
    picks = picks.includes(seat) ? picks.filter((each) => each !== seat) : [...picks, seat];
    picks = picks.slice(-most);
    mark();
  };
  const buttons = seats.map((seat) => named(button("", () => toggle(seat), seat), seat));
  mark();
  const hint = say(fewest === most ? "pick_exactly" : "pick_between", { count: most, fewest, most });
  return [make("p", "hint", hint), make("div", "seats", ...buttons), next];
}

function named(element, seat) {
  element.setAttribute("aria-label", player(seat));
  if (nameOf(seat)) element.append(" ", make("small", "name", nameOf(seat)));
  return element;
}

function pickedWords() {
  return listed(picks.map(player)) || say("nobody");
}

function picked() {
  if (prompt.extras.length) go("extra");
  else confirm({ answer: picks.join(" "), label: pickedWords() });
}

function confirm(chosen) {
  choice = chosen;
  sendDraft(choice.answer);
  go("confirm");
  speak($("question").textContent, { interrupt: true });
}

function submit(chosen) {
  choice = chosen;
  go("sending");
  send({ type: "answer", token, answer: choice.answer });
}

// A key that is held down would run through the steps, and a confirmation with them.
$("choices").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
