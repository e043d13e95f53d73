// A choice or a confirmation that lies over the host's page, so that nothing under it moves.

import { action, heading, withAttributes } from "./host-parts.js";
import { make, say, write } from "./page.js";

const title = withAttributes(heading("h2", "host-big"), { id: "host-dialog-title" });
const body = make("div", "host-stack");
export const dialog = withAttributes(make("dialog", "host-dialog", title, body), { "aria-labelledby": title.id });

let stillApplies = () => true;

export const closeDialog = () => dialog.close();

// It closes by itself once `applies` returns false.
export function openDialog(text, children, applies) {
  stillApplies = applies;
  write(title, text);
  body.replaceChildren(...children, action("host-quiet", closeDialog, say("back")));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  title.focus();
}

export function closing(act) {
  return (...values) => {
    closeDialog();
    act(...values);
  };
}

export function confirmFirst(text, hint, act, applies) {
  const yes = action("host-grave", closing(act), say("host_confirm"));
  openDialog(text, [make("p", "hint", hint), yes], applies);
}

export function drawDialog() {
  if (dialog.open && !stillApplies()) closeDialog();
}
