// Giving up a seat. It is in plain view before the deal, and among the settings afterwards.

import { send } from "./link.js";
import { $, button, keepingFocus, make, notify, say } from "./page.js";
import { NOTICE_MS } from "./prompt.js";

let seat = null;
let isBeforeDeal = null;
let isAsking = false;

export function offerLeaving(ownSeat, beforeDeal) {
  if (ownSeat === seat && beforeDeal === isBeforeDeal) return;
  [seat, isBeforeDeal, isAsking] = [ownSeat, beforeDeal, false];
  keepingFocus($("question"), () => {
    $("before-deal").hidden = !isBeforeDeal;
    $(isBeforeDeal ? "before-deal" : "after-deal").append($("leaving"));
    drawLeaving();
  });
}

export function drawLeaving() {
  const offer = button("quiet", () => setAsking(true), say("leave"));
  $("leaving").replaceChildren(...(isAsking ? confirmation() : [offer]));
}

function confirmation() {
  const question = make("p", "", say(isBeforeDeal ? "leave_sure" : "leave_sure_in_game", { seat }));
  question.tabIndex = -1;
  const leave = (event) => event.detail < 2 && !send({ type: "leave" }) && notify("offline", NOTICE_MS);
  return [
    question,
    button("risky", leave, say("leave_confirm")),
    button("quiet", () => setAsking(false), say("stay")),
  ];
}

function setAsking(asking) {
  isAsking = asking;
  drawLeaving();
  $("leaving").scrollIntoView({ block: "nearest" });
  $("leaving").firstChild.focus();
}
