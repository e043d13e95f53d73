// The seats on the table's page, clockwise. A small game is played around a ring. Otherwise the
// seats line the screen's edges, which leaves room for names and for the cards in the middle.

import { $, make, player, say } from "./page.js";
import { picture } from "./pictures.js";

const MOST_IN_A_RING = 12;
const MOST_IN_A_ROW = 8;
const MOST_TALL_SEATS = 32;
const SMALLEST_LABEL = 0.75; // A label is set no smaller than this share of its size, and then wrapped or cut.

let drawn = "";

// The places are on a circle with a radius of 1.
function ringPlaces(count) {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x: Math.sin(angle), y: -Math.cos(angle) };
  });
}

const inTopRow = (count) => Math.min(MOST_IN_A_ROW, count > 2 * MOST_IN_A_ROW ? Math.ceil(count / 3.5) : Math.ceil(count / 2));

// Each place is an edge, and a share of that edge's length from its left or its top.
function edgePlaces(count) {
  const top = inTopRow(count);
  const bottom = Math.min(top, count - top);
  const right = Math.ceil((count - top - bottom) / 2);
  const left = count - top - bottom - right;
  const along = (edge, seats) => Array.from({ length: seats }, (_, index) => ({ edge, along: (index + 0.5) / seats }));
  return [...along("top", top), ...along("right", right), ...along("bottom", bottom).reverse(), ...along("left", left).reverse()];
}

// These are both the seat's classes and the labels that a screen reader is given.
function standing({ seat, alive, badge, speaking }, view, joined) {
  const first = view.stage === "setup" ? (joined.includes(seat) ? "tv_joined" : "tv_not_joined") : (alive ? "alive" : "dead");
  return [first, badge && "badge", speaking && "speaking", view.waiting_for.includes(seat) && "tv_awaited"].filter(Boolean);
}

function seatItem({ seat, name, role, role_id: roleId }, facts, { edge, ...place }) {
  const disc = make("div", "disc", ...(role ? [picture(roleId)] : []), make("b", "", seat));
  const called = name || (edge ? player(seat) : ""); // In the ring, the large number says enough.
  const shown = make("div", "seat", disc, make("div", "labels", make("span", "name", called), make("span", "role", role)));
  shown.setAttribute("aria-hidden", true);
  const words = [player(seat), ...facts.map((fact) => say(fact)), role].filter(Boolean).join(say("tv_fact_separator"));
  const item = make("li", [...facts, role && "revealed", edge].filter(Boolean).join(" "), shown, make("span", "unseen", words));
  for (const [property, value] of Object.entries(place)) item.style.setProperty(`--${property}`, value.toFixed(4));
  return item;
}

export function drawSeats(view, joined) {
  const { seats, stage } = view;
  const standings = seats.map((each) => standing(each, view, joined));
  const wanted = JSON.stringify([seats, stage, standings, say("player"), say("alive")]);
  if (wanted === drawn) return;
  drawn = wanted;
  const isRing = stage === "play" && seats.length <= MOST_IN_A_RING;
  const places = (isRing ? ringPlaces : edgePlaces)(seats.length);
  const table = $("table");
  table.dataset.seating = isRing ? "ring" : "edges";
  table.classList.toggle("four-edges", places.some(({ edge }) => edge === "right"));
  table.classList.toggle("crowded", seats.length > MOST_TALL_SEATS);
  table.classList.toggle("few", seats.length <= MOST_IN_A_RING);
  table.style.setProperty("--count", seats.length);
  $("seats").replaceChildren(...seats.map((each, index) => seatItem(each, standings[index], places[index])));
  fitSeatLabels();
}

// `scrollWidth` would not do here, since it is rounded, and half a pixel too many cuts a name.
function shareThatFits(label) {
  const text = document.createRange();
  text.selectNodeContents(label);
  const [room, needed] = [label, text].map((each) => each.getBoundingClientRect().width);
  return needed > room + 0.01 ? (0.96 * room) / needed : 1;
}

// Every label is measured before any is changed, so that the browser lays the page out only once.
export function fitSeatLabels() {
  const labels = [...$("seats").querySelectorAll(".labels > *")];
  for (const label of labels) {
    label.style.removeProperty("--fit");
    label.classList.remove("too-long");
  }
  const fits = labels.map(shareThatFits);
  labels.forEach((label, index) => {
    label.style.setProperty("--fit", Math.max(SMALLEST_LABEL, fits[index]));
    label.classList.toggle("too-long", fits[index] < SMALLEST_LABEL);
  });
}
