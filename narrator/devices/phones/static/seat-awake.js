// Asks the phone to keep its screen on. A phone may refuse, so players are told to turn auto-lock off too.
//
// Browsers offer the Wake Lock API only to secure pages. On plain HTTP they keep the screen on for a
// playing video. Chromium and Firefox overlook a small, muted file, but not a live stream, so the video
// is a stream from a canvas. Safari wants a sound track too, so it is given a silent one.

const FRAME_MS = 1000;

let isWanted = false;
let lock = null; // This is a promise of the wake lock, or of null if it was refused.
let video = null;

export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted) return hold();
  lock?.then((held) => held?.release());
  video?.pause();
}

function hold() {
  if (!isWanted || document.hidden) return;
  if (navigator.wakeLock) lock ??= requestLock();
  else play();
}

async function requestLock() {
  try {
    const held = await navigator.wakeLock.request("screen");
    held.addEventListener("release", () => (lock = null));
    return held;
  } catch {
    lock = null;
    play();
    return null;
  }
}

function play() {
  if (!HTMLCanvasElement.prototype.captureStream) return;
  video ??= blankVideo();
  if (video.paused) video.play().catch(() => {}); // The next tap tries again.
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, canvas.width, canvas.height);
  paint();
  setInterval(paint, FRAME_MS);
  const element = Object.assign(document.createElement("video"), {
    id: "keep-awake",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  element.setAttribute("aria-hidden", true);
  document.body.append(element);
  return element;
}

// Sound may start only from a tap. An ambient session leaves a player's music and screen reader alone.
function addSilence() {
  if (!isWanted || !video?.muted || !navigator.audioSession) return;
  navigator.audioSession.type = "ambient";
  const [silence] = new AudioContext().createMediaStreamDestination().stream.getAudioTracks();
  video.srcObject.addTrack(silence);
  video.muted = false;
}

document.addEventListener("visibilitychange", hold);
document.addEventListener("click", () => {
  addSilence();
  hold();
});
