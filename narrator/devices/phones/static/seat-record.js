// What has been announced in this game: its votes, its deck, its story, and the evening's scores.

import { $, keepingFocus, listed, listedPlayer, make, player, say } from "./page.js";
import { picture } from "./pictures.js";

const drawn = new Map();

export function drawRecord({ record, view }, isBeforeDeal) {
  // The last game's record may last through the next set-up, where it would be taken for the new one's.
  const deck = isBeforeDeal ? [] : record.deck;
  const votes = view.stage === "setup" ? [] : record.votes;
  const story = view.stage === "over" ? record.story : [];
  const wording = [say("player"), view.seats.map((each) => each.name)];
  fill("votes-fold", "votes", votes, wording, () => [...votes].reverse().map(voteEntry));
  fill("deck-fold", "deck", deck, [wording, record.ways_to_win], () => [
    ...deck.map(deckEntry),
    ...(record.ways_to_win.length ? sections([{ title: say("ways_to_win"), lines: record.ways_to_win }]) : []),
  ]);
  fill("told", "story", story, null, () => sections(story));
  fill("scores-fold", "own-scores", view.scores, null, () => view.scores.map(scoreRow));
}

// A part is drawn again only if it has changed, so that a screen reader keeps its place in it.
function fill(partId, listId, items, wording, draw) {
  const wanted = JSON.stringify([items, wording]);
  if (drawn.get(listId) === wanted) return;
  drawn.set(listId, wanted);
  keepingFocus($("question"), () => ($(partId).hidden = !items.length));
  $(listId).replaceChildren(...(items.length ? draw() : []));
}

export function sections(all, headingTag = "h3") {
  return all.map(({ title, lines }) => make(
    "div",
    "entry",
    ...(title ? [make(headingTag, "", title)] : []),
    ...lines.map((line) => make("p", "", line)),
  ));
}

function voteEntry({ title, tallies, abstainers, result }) {
  const rows = tallies.map(({ target, total, voters }) => tallyRow(player(target), total, voters));
  if (abstainers.length) rows.push(tallyRow(say("abstained"), "", abstainers));
  const outcome = result ? [make("p", "outcome", result)] : [];
  return make("div", "entry", make("h3", "", title), ...outcome, ...rows);
}

function tallyRow(target, total, voters) {
  const numbers = make("span", "voters", ...voters.map((seat) => make("span", "", seat)));
  numbers.setAttribute("aria-hidden", true);
  const named = make("span", "unseen", say("voted_by", { players: listed(voters.map(listedPlayer)) }));
  return make("p", "tally-row", make("b", "", target), " ", make("span", "total", total), " ", numbers, named);
}

function deckEntry({ id, name, text, count }) {
  const heading = make("h3", "", count > 1 ? say("role_count", { role: name, count }) : name);
  return make("div", "deck-entry", picture(id), make("div", "", heading, make("p", "", text)));
}

function scoreRow(cells, at) {
  return make("tr", "", ...cells.map((cell) => make(at ? "td" : "th", "", cell)));
}
