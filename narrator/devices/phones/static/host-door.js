// Asking to be the host, and waiting for the table to allow it.

import { labelled, labelledAction, withAttributes } from "./host-parts.js";
import { request, state } from "./host-state.js";
import { keep, make, recall } from "./page.js";

const title = (key) => withAttributes(labelled("h1", "", key), { tabindex: -1 });
const moon = () => withAttributes(make("img", "moon"), { src: "/moon.svg", alt: "" });

const code = withAttributes(make("input"), {
  id: "host-code", inputmode: "numeric", autocomplete: "off", maxlength: 16, required: "",
});
const form = make(
  "form",
  "host-stack",
  withAttributes(labelled("label", "", "code"), { for: code.id }),
  code,
  labelled("button", "primary", "host_ask"),
);

export const door = make("section", "narrow", moon(), title("host_door_title"), labelled("p", "hint", "host_door_hint"), form);

export const waiting = make(
  "section",
  "narrow",
  moon(),
  title("host_waiting_title"),
  labelled("p", "hint", "host_waiting_hint"),
  labelledAction("host-quiet", () => request("cancel"), "host_cancel"),
);

// The request interrupts the table, so a known code is only filled in, and never sent unasked.
export function offerKnownCode() {
  code.value = location.hash.slice(1, 17) || recall("code") || code.value;
}

// The seat's script takes a code from the link, so the host need not type it twice.
export function shareCode() {
  if (state.place !== "door" || code.value === recall("code")) return;
  keep("code", code.value);
  location.replace(`#${code.value.replace(/\s/g, "").normalize("NFKC")}`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  request("host", { code: code.value });
});
addEventListener("hashchange", offerKnownCode);
