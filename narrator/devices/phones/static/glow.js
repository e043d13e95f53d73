// Closed eyes still notice a screen getting brighter. So at night the page adds up the light of
// its letters and outlines, and dims the background by as much: the sum is always the same.

const GLOW = 0.014; // mean luminance of the screen, where white is 1
const TINT = [0.75, 1, 1.7]; // the background's red, green and blue, in linear light
const WEIGHTS = [0.2126, 0.7152, 0.0722];
const GLYPH_PX = 96; // larger letters are measured at this size

const linear = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
const encoded = (light) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const weighed = (lights) => sum(WEIGHTS.map((weight, at) => weight * lights[at]));

function luminance(colour) {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
  return alpha * weighed([red, green, blue].map((level) => linear(level / 255)));
}

const canvas = Object.assign(document.createElement("canvas"), {
  width: 2 * GLYPH_PX,
  height: 2 * GLYPH_PX,
});
const pen = canvas.getContext("2d", { willReadFrequently: true });
const glyphs = new Map();

// The area that a character inks, in square ems.
function ink(character, style) {
  const size = Math.min(GLYPH_PX, parseFloat(style.fontSize) * devicePixelRatio);
  const font = `${style.fontWeight} ${size}px ${style.fontFamily}`;
  if (!glyphs.has(font + character)) {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.font = font;
    pen.fillText(character, GLYPH_PX / 4, 1.5 * GLYPH_PX);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    let area = 0;
    for (let alpha = 3; alpha < data.length; alpha += 4) area += linear(data[alpha] / 255);
    glyphs.set(font + character, area / size ** 2);
  }
  return glyphs.get(font + character);
}

function shareOnScreen({ top, bottom, height }) {
  return height && Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
}

// Each patch of the screen that an element lights: its area in square pixels, and its luminance.
function patches(element) {
  const box = element.getBoundingClientRect();
  const share = shareOnScreen(box);
  if (!share || element.closest(".unseen, details:not([open]) > div")) return [];
  const style = getComputedStyle(element);
  const text = [...element.childNodes].map((node) => node.data ?? "").join("");
  const letters = sum([...text].map((each) => ink(each, style))) * parseFloat(style.fontSize) ** 2;
  const around = (width) => 1.85 * (box.width + box.height) * parseFloat(width); // less corners
  const outline = style.outlineStyle === "none" ? 0 : around(style.outlineWidth);
  return [
    [share * letters, luminance(style.color)],
    [share * around(style.borderTopWidth), luminance(style.borderTopColor)],
    [share * outline, luminance(style.outlineColor)],
  ].filter(([, light]) => light > 0);
}

function level() {
  if (!document.documentElement.classList.contains("night")) return;
  const lit = [...document.querySelectorAll("main *")].flatMap(patches);
  const screen = innerWidth * innerHeight;
  const spare = GLOW * screen - sum(lit.map(([area, light]) => area * light));
  const light = Math.max(0, spare / (screen - sum(lit.map(([area]) => area)))) / weighed(TINT);
  const levels = TINT.map((tint) => Math.round(255 * encoded(tint * light)));
  document.documentElement.style.setProperty("--night-floor", `rgb(${levels})`);
}

let due = false;

// An animation frame comes before the paint, so no frame is shown before it is dimmed.
function levelBeforePaint() {
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    level();
  });
}

const changes = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(levelBeforePaint).observe(document.body, changes);
new MutationObserver(levelBeforePaint).observe(document.documentElement, {
  attributeFilter: ["class"],
});
for (const type of ["scroll", "resize", "focusin", "focusout"]) {
  addEventListener(type, levelBeforePaint);
}
