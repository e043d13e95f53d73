// Who has joined and who is away, and how a latecomer joins.

import { labelled, rows, withAttributes } from "./host-parts.js";
import { phoneAt, phoneWords, playerAt, state } from "./host-state.js";
import { listed, listedFacts, make, same, say, write } from "./page.js";

const SVG = "http://www.w3.org/2000/svg";
const QUIET_MODULES = 4;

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

const modules = document.createElementNS(SVG, "path");
const qr = withAttributes(document.createElementNS(SVG, "svg"), { class: "host-qr", role: "img" });
qr.append(modules);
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
  const size = joining.qr.length + 2 * QUIET_MODULES;
  const squares = joining.qr.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  qr.setAttribute("viewBox", `${-QUIET_MODULES} ${-QUIET_MODULES} ${size} ${size}`);
  modules.setAttribute("d", squares.join(""));
  write(address, joining.address);
  write(code, joining.code);
}
