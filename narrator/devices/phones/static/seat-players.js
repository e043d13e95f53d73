// Every seat at the table: who has joined or is alive, the Sheriff, the speaker and revealed roles.

import { $, listedFacts, make, player, say, write } from "./page.js";
import { picture } from "./pictures.js";

let drawn = "";

export function drawPlayers({ seat, view, joined }) {
  const seats = view.seats.map((each) => ({
    ...each,
    own: each.seat === seat,
    absent: view.stage === "setup" && !joined.includes(each.seat),
    awaited: view.waiting_for.includes(each.seat),
  }));
  write($("head-count"), headCount(seats, view.stage));
  // Drawing the same list again would make a screen reader lose its place in it.
  const wanted = JSON.stringify([seats, say("player")]);
  if (wanted !== drawn) $("players").replaceChildren(...seats.map(tile));
  drawn = wanted;
}

function headCount(seats, stage) {
  const count = (test) => seats.filter(test).length;
  if (stage === "setup") return say("joined_count", { joined: count((each) => !each.absent), seats: seats.length });
  return say("alive_count", { alive: count((each) => each.alive), seats: seats.length });
}

function tile({ seat, name, alive, badge, speaking, role, role_id: roleId, own, absent, awaited }) {
  const notes = [role, badge && say("badge"), !alive && say("dead"), speaking && say("speaking")];
  const disc = make("span", "disc", role ? picture(roleId) : make("span", "number", seat));
  if (role) disc.append(make("span", "pin", seat));
  if (badge) disc.append(make("span", "star", "★"));
  const shownName = name || (own ? say("you") : "");
  const face = make("div", "", disc, make("span", "who", shownName), make("small", "", listedFacts(notes)));
  face.setAttribute("aria-hidden", true);
  const more = [own && say("you"), absent && say("not_joined"), awaited && say("is_awaited")];
  const item = make("li", "", face, make("span", "unseen", listedFacts([player(seat), ...notes, ...more])));
  for (const [mark, applies] of Object.entries({ out: !alive, speaking, own, absent, awaited, revealed: role })) {
    item.classList.toggle(mark, Boolean(applies));
  }
  return item;
}
