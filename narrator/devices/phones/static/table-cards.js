// What the table's page shows beside the captions: the winner, who is awaited, the last vote, the
// scores and the story.

import { $, listed, make, nameOf, player, say, write } from "./page.js";
import { pageCount, rewind } from "./table-paging.js";

const MOST_AWAITED_NAMES = 6; // The rest are counted. All of them are marked on their seats.
const MOST_SEATS_FOR_VOTERS_NAMES = 16; // At a larger table, voters go by their numbers.
const MOST_STORY_PAGES = 5;
const LONGEST_SHORT_WINNER = 24; // An announcement with more characters is set smaller.

const called = (seat) => (nameOf(seat) ? say("tv_named_player", { seat, name: nameOf(seat) }) : player(seat));

// Rows that have not changed are left alone, so that a list keeps its page.
function fill(element, rows) {
  const old = [...element.children];
  if (old.length === rows.length && rows.every((row, index) => row.isEqualNode(old[index]))) return;
  element.replaceChildren(...rows);
  rewind(element);
}

const paragraphs = (text) => (text ? [make("p", "", text)] : []);

export function drawWinner(text) {
  fill($("winner"), paragraphs(text));
  $("winner").classList.toggle("wordy", text.length > LONGEST_SHORT_WINNER);
}

export function drawWaiting(seats) {
  // "And 1 more" would take as much room as the name.
  const named = seats.length > MOST_AWAITED_NAMES + 1 ? seats.slice(0, MOST_AWAITED_NAMES) : seats;
  const values = { players: listed(named.map(called)), count: seats.length - named.length };
  const text = values.count ? say("tv_waiting_for_many", values) : say("tv_waiting_for", values);
  fill($("waiting"), paragraphs(seats.length ? text : ""));
}

// The rows stay in the order given, since only the box knows what each ballot weighs.
export function drawVote(vote, seatCount) {
  $("vote-card").hidden = !vote;
  if (!vote) return;
  const showsNames = seatCount <= MOST_SEATS_FOR_VOTERS_NAMES;
  const voter = (seat) => (showsNames && nameOf(seat)) || seat;
  const row = (className, heading, total, voters) => make(
    "p", className, make("b", "", heading), " ", make("span", "total", total), " ",
    make("span", "voters", listed(voters.map(voter))),
  );
  const rows = vote.tallies.map(({ target, total, voters }) => row("", called(target), total, voters));
  if (vote.abstainers.length) rows.push(row("abstained", say("abstained"), "", vote.abstainers));
  write($("ballots-title"), vote.title || say("ballots"));
  fill($("ballots"), rows);
  $("ballots").hidden = !rows.length;
  write($("vote-result"), vote.result);
}

export function drawScores([headings, ...players]) {
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  $("scores-card").hidden = !headings;
  fill($("score-headings"), headings ? [row("th", headings)] : []);
  fill($("scores"), players.map((cells) => row("td", cells)));
}

let storyDrawnFor = "";

// The outline stands in for a story that would take too long to page through.
export function drawStory({ story, outline }) {
  const list = $("story");
  $("story-card").hidden = !story.length;
  const drawnFor = JSON.stringify([story, outline, say("story"), list.offsetWidth, list.offsetHeight]);
  if (drawnFor === storyDrawnFor) return;
  storyDrawnFor = drawnFor;
  const show = (heading, sections) => {
    write($("story-title"), heading);
    fill(list, sections.flatMap(({ title, lines }) => [
      ...(title ? [make("h3", "", title)] : []),
      ...lines.map((line) => make("p", "", line)),
    ]));
  };
  show(say("story"), story);
  if (outline.length && pageCount(list) > MOST_STORY_PAGES) show(say("tv_outline"), outline);
}
