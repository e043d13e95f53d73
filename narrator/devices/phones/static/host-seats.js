// Set-up: how many play, and the seats in order with their names and phones.

import { closing, confirmFirst, openDialog } from "./host-dialog.js";
import { typedField } from "./host-field.js";
import { action, enable, labelled, labelledAction, rows, seatGrid, withAttributes } from "./host-parts.js";
import { joinedWords } from "./host-people.js";
import { phoneAt, phoneWords, playerAt, request, showNotice, state } from "./host-state.js";
import { make, say, write } from "./page.js";

const NAME_AND_SOUND_CHARACTERS = 49;

let form;
const nameFields = new WeakMap();

// A name that was refused must not stay behind on another player's seat.
function rearrange(type, values) {
  for (const input of list.querySelectorAll("input")) nameFields.get(input).discard();
  request(type, values);
}

const count = withAttributes(make("input"), { id: "host-players", inputmode: "numeric", autocomplete: "off", maxlength: 4 });
const countField = typedField(count);
const range = withAttributes(make("p", "hint"), { id: "host-range" });
const countForm = make(
  "form",
  "host-count",
  withAttributes(labelled("label", "", "host_player_count"), { for: count.id }),
  withAttributes(count, { "aria-describedby": range.id }),
  labelled("button", "", "host_set"),
  range,
);

export const rangeOfPlayers = () => ({ fewest: form?.fewest_players, most: form?.most_players });

countForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = count.value.normalize("NFKC").trim();
  const players = /^\d+$/.test(typed) ? Number(typed) : 0;
  const send = () => countField.send("set_players", { count: players });
  const isDisruptive = players < form.players && (state.joined.length > 0 || form.names.some(Boolean));
  if (players < form.fewest_players || players > form.most_players) {
    count.setAttribute("aria-invalid", true);
    showNotice(say("host_bad_players", rangeOfPlayers()));
  } else if (isDisruptive) {
    confirmFirst(say("host_fewer_sure", { count: players }), say("host_fewer_hint"), send, whileEditable);
  } else send();
});

const whileEditable = () => state.view.stage !== "play";

function offerChanges(seat) {
  const player = playerAt(seat);
  const others = form.names.map((_, at) => at + 1).filter((other) => other !== seat);
  const move = () => openDialog(
    say("host_move_where", { player }),
    [make("p", "hint", say("host_move_hint")), seatGrid(others, closing((to) => rearrange("move_seat", { seat, to })))],
    whileEditable,
  );
  const remove = () => confirmFirst(
    say("host_drop_sure", { player }),
    say("host_drop_hint"),
    () => rearrange("remove_seat", { seat }),
    whileEditable,
  );
  const free = action("", closing(() => request("free_seat", { seat })), say("host_free"));
  const drop = action("host-grave", remove, say("host_drop"));
  enable(free, state.joined.includes(seat));
  enable(drop, form.players > form.fewest_players);
  openDialog(player, [action("", move, say("host_move")), free, drop], whileEditable);
}

function seatRow({ seat }) {
  const input = withAttributes(make("input"), { autocomplete: "off", maxlength: NAME_AND_SOUND_CHARACTERS, enterkeyhint: "done" });
  const field = typedField(input);
  nameFields.set(input, field);
  const send = () => field.send("set_name", { seat, name: input.value });
  input.addEventListener("change", send);
  // Enter tries a refused name again, although it has not changed.
  input.addEventListener("keydown", ({ key }) => key === "Enter" && input.hasAttribute("aria-invalid") && send());
  const phone = make("small", "host-phone");
  const more = action("host-step", () => offerChanges(seat), "⋯");
  const element = make("li", "", make("div", "host-number", make("b", "", seat), " ", phone), input, more);
  const draw = ({ name }) => {
    element.dataset.phone = phoneAt(seat);
    write(phone, phoneWords(seat));
    withAttributes(input, { "aria-label": say("host_name_of", { seat }), placeholder: say("host_name") });
    more.setAttribute("aria-label", say("host_change_seat", { seat }));
    field.show(name);
  };
  return { element, draw };
}

const list = make("ol", "host-seats");
const drawList = rows(list, (each) => each.seat, seatRow);
const joined = make("p", "hint");
const add = labelledAction("host-quiet", () => request("set_players", { count: form.players + 1 }), "host_add_seat");
const freeAll = labelledAction(
  "host-quiet",
  () => confirmFirst(say("host_free_all_sure"), say("host_free_all_hint"), () => request("free_seat", { seat: null }), whileEditable),
  "host_free_all",
);
const listing = make("div", "host-stack", joined, list, labelled("p", "hint host-small", "name_hint"), make("div", "host-options", add, freeAll));

export const seats = make("section", "card host-stack", labelled("h2", "host-big", "host_players"), countForm, listing);

export function drawSeats(shown) {
  form = shown;
  countField.show(form.players ? String(form.players) : "");
  write(range, say("host_players_range", rangeOfPlayers()));
  listing.hidden = !form.players;
  write(joined, joinedWords());
  drawList(form.names.map((name, at) => ({ seat: at + 1, name })));
  enable(add, form.players < form.most_players);
  enable(freeAll, state.joined.length > 0);
}
