// Who has joined and who is away, and how a latecomer joins.

import { labelled, rows, withAttributes } from "./host-parts.js";
import { phoneAt, phoneWords, playerAt, state } from "./host-state.js";
import { listed, listedFacts, make, same, say, write } from "./page.js";
import { qrCode } from "./qr-code.js";

const count = withAttributes(make("p", "hint"), { id: "host-count" });
const list = make("ul", "host-people");
const away = make("p", "host-away");
export const people = make("section", "card host-stack", labelled("h2", "host-big", "host_phones"), count, away, list);

const drawList = rows(list, (each) => each.seat, () => {
  const [number, name, phone] = [make("b"), make("span", "host-name"), make("small", "host-phone")];
  const element = make("li", "", number, " ", name, " ", phone);
  const draw = ({ seat, alive, name: written }) => {
    element.dataset.phone = phoneAt(seat);
    element.classList.toggle("host-out", !alive);
    write(number, String(seat));
    write(name, listedFacts([written, !alive && say("dead")]));
    write(phone, phoneWords(seat));
  };
  return { element, draw };
});

export const joinedWords = () => say("host_joined_count", {
  joined: state.view.seats.filter(({ seat }) => state.joined.includes(seat)).length,
  seats: state.view.seats.length,
});

const qr = withAttributes(make("div", "host-qr"), { role: "img" });
const [address, code] = [make("p", "host-address"), make("b", "host-room-code")];
export const invitation = make(
  "section",
  "card host-invitation",
  qr,
  make("div", "", labelled("h2", "host-big", "host_invite"), address, labelled("p", "overline", "code"), code),
);
let drawnInvitation = null;

export function drawPeople(showsForm) {
  const { view } = state;
  // The set-up form lists the seats itself. At night, the page shows as little as it can.
  people.hidden = view.night || showsForm || !view.seats.length;
  invitation.hidden = view.night || !state.invitation;
  write(count, joinedWords());
  drawList(view.seats);
  const players = listed((state.away ?? []).map(playerAt));
  write(away, players && say("host_away_list", { players }));
  qr.setAttribute("aria-label", say("host_qr"));
  if (!same(state.invitation, drawnInvitation)) drawInvitation((drawnInvitation = state.invitation));
}

function drawInvitation(joining) {
  qr.replaceChildren(qrCode(joining.qr));
  write(address, joining.address);
  write(code, joining.code);
}
