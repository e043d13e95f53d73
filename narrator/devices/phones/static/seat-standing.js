// Where the game stands for this player: the page's header, its timer, and what he is waiting for.

import { $, countDown, keepingFocus, listed, listedFacts, listedPlayer, player, say, write } from "./page.js";

const MOST_NAMED = 6; // Beyond this many, the players that are awaited go by their numbers.

const ownSeat = ({ seat, view }) => view.seats.find((each) => each.seat === seat) ?? { alive: true };

export function drawStanding(game) {
  const own = ownSeat(game);
  const facts = [!own.alive && say("dead"), own.badge && say("badge"), own.speaking && say("speaking")];
  write($("player"), player(game.seat));
  write($("standing"), listedFacts([game.view.title, ...facts]));
  write($("table-news"), tableNews(game));
  keepingFocus($("player"), () => ($("name-form").hidden = !game.view.takes_names));
  $("stage").dataset.stage = game.view.stage;
}

// The heading that stands in for a question while there is none.
export function idleHeading(game) {
  const { seat, view, record, hasRole } = game;
  if (view.night) return say("idle_night");
  if (view.stage === "over") return record.winner || say("game_over");
  if (view.stage === "setup") return hasRole ? say("role_dealt") : say("seated_at", { seat });
  return say(ownSeat(game).alive ? "idle" : "idle_out");
}

function tableNews({ seat, view, hasRole }) {
  const awaited = view.waiting_for;
  const speaker = view.seats.find((each) => each.speaking && each.seat !== seat);
  if (awaited.length > MOST_NAMED) return say("awaited_seats", { seats: listed(awaited) });
  if (awaited.length) return say("awaited", { players: listed(awaited.map(listedPlayer)) });
  if (speaker) return say("now_speaking", { player: player(speaker.seat) });
  if (view.stage === "over") return say("after_game");
  return view.stage === "setup" && !hasRole ? say("before_game") : "";
}

// A night turn's countdown and the table's timer share one place, where the countdown comes first.
const endsAt = { turn: null, table: null };

function setTimer(kind, seconds) {
  endsAt[kind] = seconds === null ? null : Date.now() + seconds * 1000;
  const end = endsAt.turn ?? endsAt.table;
  countDown(end === null ? null : (end - Date.now()) / 1000);
}

export const setTurnTimer = (seconds) => setTimer("turn", seconds);
export const setTableTimer = (seconds) => setTimer("table", seconds);
