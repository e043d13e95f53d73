// A text field that shows the box's value, except while it holds typing that the box has not taken.

import { request } from "./host-state.js";

let unanswered = null; // This is the input whose value was sent last, until the box takes it.

export function typedField(input) {
  let known = "";
  let edit = ""; // This is "typing", and then "sent".

  function discard() {
    edit = "";
    if (unanswered === input) unanswered = null;
    input.removeAttribute("aria-invalid");
    if (input.value !== known) input.value = known;
  }

  function show(value) {
    const isTaken = edit === "sent" && value !== known;
    known = value;
    if (isTaken || !edit) discard();
  }

  function send(type, values) {
    if (input.value.trim() === known) discard();
    else if (request(type, values)) [edit, unanswered] = ["sent", input];
    else input.setAttribute("aria-invalid", true);
  }

  input.addEventListener("input", () => {
    edit = "typing";
    input.removeAttribute("aria-invalid");
  });
  return { discard, show, send };
}

export function markRefusedField() {
  unanswered?.setAttribute("aria-invalid", true);
  unanswered = null;
}
