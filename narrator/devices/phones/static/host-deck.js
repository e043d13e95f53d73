// Set-up: the board, and a deck that is built here and sent whole.

import { enable, folded, labelled, labelledAction, rows, stepper, withAttributes } from "./host-parts.js";
import { settingRow } from "./host-settings.js";
import { request } from "./host-state.js";
import { make, same, say, write } from "./page.js";
import { picture } from "./pictures.js";

let form;
let draft = null; // This holds a count for each role, from the first change until the box has it.

const boxCounts = () => Object.fromEntries(form.roles.map((role) => [role.id, role.count]));
const counts = () => Object.fromEntries(form.roles.map(({ id, count }) => [id, draft?.[id] ?? count]));

// How many Villagers a deck has room for. Some roles add spare cards, which go to no seat.
const roomLeft = (deck = counts()) =>
  Object.entries(deck).reduce((left, [id, count]) => left - count + (count ? form.spare_cards[id] ?? 0 : 0), form.players || form.most_players);

const dealt = () => Object.fromEntries(Object.entries(counts()).filter(([, count]) => count));
const limits = (id) => form.copies[id] ?? [1, form.repeatable.includes(id) ? Infinity : 1];

// A role that is dealt several times steps from none to its fewest, and back.
function stepped(id, by) {
  const [count, [fewest]] = [counts()[id] + by, limits(id)];
  return { ...counts(), [id]: count >= fewest ? count : by > 0 ? fewest : 0 };
}

function setDraft(wanted) {
  draft = wanted;
  drawDeck(form);
}

const board = make("div");
const drawBoard = rows(board, (setting) => setting.key, (setting) => settingRow(setting, () => setDraft(null)));

const cards = make("ul", "host-cards");
const drawCards = rows(cards, (role) => role.id, ({ id }) => {
  const words = make("span");
  const draw = ({ name, count }) => write(words, count > 1 ? say("host_card_count", { role: name, count }) : name);
  return { element: make("li", "", picture(id), words), draw };
});

function roleRow({ id }) {
  const change = (by) => setDraft(stepped(id, by));
  const [fewer, more] = [stepper(() => change(-1), "−"), stepper(() => change(1), "+")];
  const [name, text, number] = [make("b"), make("p", "hint host-small"), make("output")];
  const element = make("li", "", picture(id), name, make("div", "host-stepper", fewer, number, more), text);
  const draw = (role) => {
    const count = counts()[id];
    element.classList.toggle("host-dealt", count > 0);
    write(name, role.name);
    write(text, role.text);
    write(number, String(count));
    enable(withAttributes(fewer, { "aria-label": say("host_one_fewer", { role: role.name }) }), count > 0);
    const hasRoom = count < limits(id)[1] && roomLeft(stepped(id, 1)) >= 0;
    enable(withAttributes(more, { "aria-label": say("host_one_more", { role: role.name }) }), hasRoom);
  };
  return { element, draw };
}

const roles = make("ul", "host-roles");
const drawRoles = rows(roles, (role) => role.id, roleRow);
const filling = withAttributes(make("p", "host-filling"), { role: "status" });
const use = labelledAction("primary", () => request("set_deck", { counts: dealt() }), "host_use_deck");
const discard = labelledAction("host-quiet", () => setDraft(null), "host_discard_deck");
const unsent = labelled("p", "host-unsent", "host_deck_unsent");
const spare = make("p", "hint host-small");
const footer = make("div", "host-stack host-deck-footer", filling, make("div", "host-options", use, discard));

// The deck in use comes last, so that the builder's buttons stay put when it changes.
export const deck = make(
  "section",
  "card host-stack",
  labelled("h2", "host-big", "host_deck"),
  board,
  folded("host_build", roles, footer),
  unsent,
  cards,
  spare,
);

function fillingWords() {
  const [role, count] = [form.filler.name, roomLeft()];
  if (!form.players) return say("host_fill_unknown", { role });
  return count < 0 ? say("host_too_many_cards", { count: -count }) : say("host_fill", { role, count });
}

export function drawDeck(shown) {
  form = shown;
  if (same(counts(), boxCounts())) draft = null;
  drawBoard([form.board]);
  drawCards([...form.roles, form.filler].filter((role) => role.count > 0));
  const spareCount = form.roles.reduce((sum, { id, count }) => sum + (count ? form.spare_cards[id] ?? 0 : 0), 0);
  spare.hidden = !spareCount;
  write(spare, spareCount ? say("host_spare", { count: spareCount }) : "");
  drawRoles(form.roles);
  write(filling, fillingWords());
  enable(use, draft !== null && roomLeft() >= 0);
  unsent.hidden = draft === null;
  enable(discard, draft !== null);
}
