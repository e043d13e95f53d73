// The table's page: public facts only, large enough to read across a room.

import { connect, door, turnedAway } from "./link.js";
import {
  $, countDown, keepingFocus, learnNames, listed, make, markList, nameOf, notify, player, recall, say,
  showScreen, write, writeLines,
} from "./page.js";

const KEPT_CAPTIONS = 30;
const ROOMY_SEATS = 14; // with more, role names no longer fit in the ring and are listed beside it
const PAGE_TURN_MS = 12000;
const LOOPBACK = /^(localhost|127\.|\[::1\])/;

let view = { title: "", night: false, seats: [], scores: [] };
let record = { votes: [], story: [] };

// Lengths are in hundredths of the ring's width.
const seatSize = () => Math.min(13, (roomy() ? 160 : 225) / view.seats.length);
const roomy = () => view.seats.length <= ROOMY_SEATS;

function place(seat) {
  const radius = (roomy() ? 45 : 48) - seatSize() / 2;
  const turn = view.seats.findIndex((each) => each.seat === seat) / view.seats.length;
  return [radius * Math.sin(2 * Math.PI * turn), -radius * Math.cos(2 * Math.PI * turn)];
}

function seatItem({ seat, alive, badge, speaking, role, name }) {
  const facts = [alive ? "alive" : "dead", badge && "badge", speaking && "speaking"].filter(Boolean);
  const drawn = make("div", "", make("b", "", seat), make("small", "name", name), make("small", "", role));
  drawn.setAttribute("aria-hidden", true);
  const words = listed([player(seat), ...facts.map((fact) => say(fact)), role]);
  const item = make("li", facts.join(" "), drawn, make("span", "unseen", words));
  const [x, y] = place(seat);
  item.style.setProperty("--x", x);
  item.style.setProperty("--y", y);
  item.style.setProperty("--slope", `${Math.atan(y / x)}rad`);
  return item;
}

const briefly = (seat) => nameOf(seat) || seat;

function scoreTable([headings, ...players]) {
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  return headings ? [make("table", "", row("th", headings), ...players.map((each) => row("td", each)))] : [];
}

// From [seat, heading] pairs to one row for each heading, the largest group first.
function groups(pairs) {
  const seats = new Map();
  for (const [seat, heading] of pairs) seats.set(heading, [...(seats.get(heading) ?? []), seat]);
  return [...seats]
    .sort(([, some], [, others]) => others.length - some.length)
    .map(([heading, all]) => make("p", "", make("b", "", heading), " ", make("span", "", listed(all.map(briefly)))));
}

function fill(id, rows) {
  const text = rows.map((row) => row.textContent).join("");
  if ($(id).textContent !== text) $(id).replaceChildren(...rows);
  $(id).parentElement.hidden = !rows.length;
}

function drawRing() {
  const { seats } = view;
  const alive = seats.filter((each) => each.alive).length;
  write($("title"), view.title || say("name"));
  write($("alive"), seats.length ? say("alive_count", { alive, seats: seats.length }) : "");
  $("ring").style.setProperty("--size", seatSize());
  $("ring").classList.toggle("crowded", !roomy());
  $("seats").replaceChildren(...seats.map(seatItem));
}

function draw() {
  const vote = record.story.length ? undefined : record.votes.at(-1);
  const listedRoles = roomy() ? [] : view.seats.filter((each) => each.role);
  const cast = vote?.tallies.flatMap(({ target, voters }) => voters.map((voter) => [voter, target])) ?? [];
  document.documentElement.classList.toggle("dusk", view.night);
  drawRing();
  keepingFocus($("title"), () => {
    fill("ballots", [
      ...groups(cast.map(([voter, seat]) => [voter, nameOf(seat) || player(seat)])),
      ...groups((vote?.abstainers ?? []).map((voter) => [voter, say("abstained")])),
    ]);
    fill("roles", groups(listedRoles.map((each) => [each.seat, each.role])));
    fill("scores", scoreTable(view.scores));
    fill("story", record.story.flatMap(({ title, lines }) => [title, ...lines]).map((line) => make("p", "", line)));
  });
  const invitation = say("join_at", { address: location.host, code: recall("code") });
  write($("join"), LOOPBACK.test(location.host) ? "" : invitation);
  showNewestCaption();
}

function showNewestCaption() {
  for (const caption of $("captions").children) markList(caption);
  $("captions").scrollTop = $("captions").lastElementChild?.offsetTop ?? 0;
}

// Nobody scrolls a television, so a long list turns its own pages unless someone is in it.
function turnPages() {
  for (const list of ["ballots", "roles", "scores", "story"].map($)) {
    if (list.matches(":focus, :hover")) continue;
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    list.scrollTop = atEnd ? 0 : list.scrollTop + 0.8 * list.clientHeight;
  }
}

setInterval(turnPages, PAGE_TURN_MS);
connect({
  open: door("watch"),
  relabelled: draw,
  refused({ reason }) {
    notify(reason);
    turnedAway(reason);
  },
  captions({ lines }) {
    notify(null);
    showScreen("table");
    writeLines($("captions"), lines.map(({ text }) => text));
    draw();
  },
  caption({ text }) {
    $("captions").append(make("p", "", text));
    if ($("captions").children.length > KEPT_CAPTIONS) $("captions").firstChild.remove();
    showNewestCaption();
  },
  record(message) {
    record = message;
    draw();
  },
  view(message) {
    view = message;
    learnNames(view.seats);
    countDown(view.timer_seconds);
    draw();
  },
});
