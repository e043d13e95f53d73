// The seats that a phone can pick from.

import { send } from "./link.js";
import { $, button, keepingFocus, learnNames, make, nameOf, notify, player, say, write } from "./page.js";

let offered = [];

export function offerSeats(seats) {
  offered = seats;
  learnNames(offered);
  drawLobby();
}

function claim(at) {
  notify(send({ type: "claim", seat: offered[at].seat }) ? null : "offline");
}

export function drawLobby() {
  const list = $("free-seats");
  write($("lobby-hint"), say(offered.length ? "pick_hint" : "no_seats"));
  // Buttons are changed in place, since others take seats while this player is still choosing.
  keepingFocus($("lobby").querySelector("h1"), () => {
    while (list.children.length > offered.length) list.lastChild.remove();
    for (let at = list.children.length; at < offered.length; at += 1) {
      list.append(button("", (event) => event.detail < 2 && claim(at)));
    }
  });
  offered.forEach(({ seat, taken }, at) => {
    const element = list.children[at];
    element.classList.toggle("taken", taken);
    const notes = [nameOf(seat), taken && say("taken")].filter(Boolean);
    element.replaceChildren(seat, ...notes.flatMap((note) => [" ", make("small", "name", note)]));
    element.setAttribute("aria-label", `${player(seat)} ${taken ? say("taken") : ""}`);
  });
}
