// The socket to the box, which reconnects by itself, and the room code that opens it.

import { $, keep, notify, recall, relabel, say, showScreen, write } from "./page.js";

const PING_MS = 4000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

// Opens a socket, and returns the function that sends on it. `handlers` has a function for each
// type of message, and `open` and `lost`.
export function openLink(handlers) {
  let socket = null;
  let heard = false;
  let retryMs = FIRST_RETRY_MS;
  let retry;

  // Returns whether the message could be handed to the socket.
  function send(message) {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  function open() {
    clearTimeout(retry);
    if (document.hidden) return; // A forgotten tab must not take the place of the one in use.
    heard = true;
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = handlers.open;
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = lose;
  }

  function receive(message) {
    heard = true;
    if (message.type === "labels") retryMs = FIRST_RETRY_MS;
    handlers[message.type]?.(message);
  }

  // After a sleep or a change of network, a socket can look open and lead nowhere.
  function checkPulse() {
    if (!socket) return;
    if (!heard) return lose();
    heard = false;
    send({ type: "ping" });
  }

  function lose() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    handlers.lost();
    retry = setTimeout(open, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  open();
  setInterval(checkPulse, PING_MS);
  document.addEventListener("visibilitychange", () => (socket ? send({ type: "ping" }) : open()));
  return send;
}

let sendOnMainLink = () => false;

export const send = (message) => sendOnMainLink(message);

// The page's main link, which also sets its words and shows whether it is connected. `handlers`
// has a function for each type of message, `open` and `relabelled`, and may have `lost`.
export function connect(handlers) {
  sendOnMainLink = openLink({
    ...handlers,
    labels(message) {
      if (relabel(message)) handlers.relabelled();
      showConnection("connected");
    },
    lost() {
      showConnection("reconnecting");
      handlers.lost?.();
    },
  });
}

function showConnection(state) {
  $("connection").className = state;
  write($("connection"), say(state));
}

// Takes the code from the QR link or the form. Returns the function that gives it to the box.
export function door(type) {
  const knock = () => (recall("code") ? send({ type, code: recall("code") }) : showScreen("door"));
  const takeFromLink = () => {
    if (location.hash.length > 1) keep("code", location.hash.slice(1, 17));
    history.replaceState(null, "", location.pathname);
    $("code").value = recall("code");
  };
  takeFromLink();
  addEventListener("hashchange", () => {
    takeFromLink();
    if (!$("door").hidden) knock();
  });
  $("code-form").addEventListener("submit", (event) => {
    event.preventDefault();
    notify(null);
    keep("code", $("code").value);
    knock();
  });
  return knock;
}

export function turnedAway(reason) {
  if (reason === "wrong_code") keep("code", ""); // or each reconnection would be another guess
  showScreen("door");
  $("code").select();
}
