// The table's page: public facts only, large enough to read across a room.

import { connect, door, turnedAway } from "./link.js";
import { $, countDown, keepingFocus, learnNames, notify, say, showScreen, write } from "./page.js";
import { addCaption, fitCaptions, setCaptions } from "./table-captions.js";
import { drawScores, drawStory, drawVote, drawWaiting, drawWinner } from "./table-cards.js";
import { drawInvitation } from "./table-invitation.js";
import { layOutPages } from "./table-paging.js";
import { drawSeats, fitSeatLabels } from "./table-seats.js";

let view = { title: "", night: false, stage: "setup", seats: [], waiting_for: [], scores: [] };
let record = { votes: [], winner: "", story: [], outline: [] };
let joined = [];
let invitation = null;

// A night turn's countdown and the view's timer come separately, and neither may cancel the other.
const endsAt = { countdown: null, timer: null };

function setClock(which, seconds) {
  endsAt[which] = seconds === null ? null : Date.now() + seconds * 1000;
  const end = endsAt.countdown ?? endsAt.timer;
  countDown(end === null ? null : Math.max(0, end - Date.now()) / 1000);
}

function headCount() {
  const { seats, stage } = view;
  if (!seats.length) return "";
  const count = (isCounted) => seats.filter(isCounted).length;
  return stage === "setup"
    ? say("tv_joined_count", { joined: count(({ seat }) => joined.includes(seat)), seats: seats.length })
    : say("alive_count", { alive: count(({ alive }) => alive), seats: seats.length });
}

function draw() {
  const isPlaying = view.stage === "play";
  document.documentElement.classList.toggle("dusk", view.night);
  $("table").dataset.stage = view.stage;
  write($("title"), view.title || say("name"));
  write($("head-count"), headCount());
  drawSeats(view, joined);
  drawInvitation(invitation);
  drawWinner(isPlaying ? "" : record.winner);
  drawWaiting(view.waiting_for);
  drawVote(isPlaying && !view.night ? record.votes.at(-1) : undefined, view.seats.length);
  drawScores(view.scores);
  fitCaptions(); // This comes before the story, since a long menu takes the story's room.
  drawStory(view.stage === "over" ? record : { story: [], outline: [] });
  layOutPages();
}

let nextDrawing;

// Drawing measures the page, which is slow on a television, so a burst of frames is drawn once.
function drawSoon() {
  cancelAnimationFrame(nextDrawing);
  nextDrawing = requestAnimationFrame(() => keepingFocus($("title"), draw));
}

const redrawing = (change) => (message) => {
  change(message);
  drawSoon();
};

addEventListener("resize", redrawing(fitSeatLabels));
connect({
  open: door("watch"),
  relabelled: drawSoon,
  refused({ reason }) {
    notify(reason);
    turnedAway(reason);
  },
  captions: redrawing(({ lines }) => {
    notify(null);
    showScreen("table");
    setCaptions(lines);
    fitSeatLabels();
  }),
  caption: redrawing(addCaption),
  view: redrawing((message) => {
    view = message;
    learnNames(view.seats);
    setClock("timer", view.timer_seconds);
  }),
  record: redrawing((message) => { record = message; }),
  joined: redrawing(({ seats }) => { joined = seats; }),
  invitation: redrawing((message) => { invitation = message; }),
  countdown: redrawing(({ seconds }) => setClock("countdown", seconds)),
});
