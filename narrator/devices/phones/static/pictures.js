// A line drawing for each role. They are all in this one module, so that no request to the box
// shows which role a phone holds. They have no fill, since a filled one would light a face at night.

const SVG = "http://www.w3.org/2000/svg";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const dot = (x, y) => circle(x, y, 0.8);
const heart = (x, y, r) => `M${x} ${y + r}c${-2.2 * r} ${-1.4 * r} ${-0.8 * r} ${-2.8 * r} 0 ${-1.5 * r}`
  + `c${0.8 * r} ${-1.3 * r} ${2.2 * r} ${0.1 * r} 0 ${1.5 * r}Z`;
const sparkle = (x, y, r) => `M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}Z`;

const WOLF_HEAD = "M25 17 11 5 10 27 4 38 12 39 10 45 22 48 27 58H37L42 48 54 45 52 39 60 38 54 27 53 5 39 17Z";
const WOLF_EYES = "M18 30 27 34 21 35ZM46 30 37 34 43 35Z";
const CROWNED_WOLF = "M21 24 10 14V32L5 42 13 43 12 48 23 51 27 60H37L41 51 52 48 51 43 59 42 54 32V14L43 24"
  + "M19 34 27 38 22 39ZM45 34 37 38 42 39ZM29 50H35L32 53ZM21 24 18 7 26 14 32 4 38 14 46 7 43 24Z";

// A drawing is a list of paths. One that needs attributes of its own is given as an object.
const DRAWINGS = new Map(Object.entries({
  bear: [
    "M13 26A8 8 0 1 1 24 15Q32 12 40 15A8 8 0 1 1 51 26C60 44 47 57 32 57S4 44 13 26Z",
    dot(23, 31), dot(41, 31), circle(32, 44, 9), "M29 41H35L32 44ZM32 44V48",
  ],
  // A bomb with a lit fuse.
  bomb_man: [
    circle(27, 39, 19), "M33 21 37 16 45 22 42 27M41 19Q44 11 51 13M15 39A12 12 0 0 1 24 28",
    "M53 7V3M57 9 60 6M58 14H62M56 19 58 22",
  ],
  crow: [
    "M61 18 50 13C45 5 34 9 34 19L3 50 20 45C40 50 50 38 50 22ZM50 13 48 20M37 26C41 37 28 40 15 38",
    dot(43, 16), "M30 46 32 58M38 44 41 58M26 58H47",
  ],
  // A heart with an arrow through it.
  cupid: [heart(32, 35, 19), "M6 58 18 45M33 31 59 5M49 5H59V15M4 52H12V60M8 48H16V56"],
  // A moon and a sleeper's Zs.
  dreamweaver: ["M25 10A24 24 0 1 0 53 43A22 22 0 0 1 25 10Z", "M34 23H43L34 33H43M48 7H59L48 20H59"],
  // A wolf that howls at the moon.
  elder_wolf: [
    "M9 59 15 48 10 48 18 37 7 29 22 26 20 17 31 20 47 5 52 10 43 22 55 17 55 22 47 33 52 43 47 42 52 52 47 51 48 59Z",
    "M31 28 35 24", "M12 4A7 7 0 1 0 15 15A8 8 0 0 1 12 4Z",
  ],
  // A child with wild hair.
  feral_child: [
    "M13 36 4 30 12 25 7 14 19 15 21 4 31 11 40 3 44 14 57 13 52 24 60 30 51 36",
    "M13 36C13 66 51 66 51 36L45 26 39 31 33 24 26 31 20 26Z", dot(24, 39), dot(40, 39), "M26 48Q32 53 38 48",
  ],
  // A horned statue with wings, on its pedestal.
  gargoyle: [
    "M25 17 22 5 29 12H35L42 5 39 17V23L32 30 25 23ZM28 19 29 20M36 19 35 20",
    "M24 30 12 13Q3 24 3 41Q8 34 12 40Q17 35 21 41M40 30 52 13Q61 24 61 41Q56 34 52 40Q47 35 43 41",
    "M26 26Q19 38 22 51M38 26Q45 38 42 51M32 40V51M14 51H50V59H14Z",
  ],
  // A skull in flames.
  ghost_rider: [
    "M24 59V52C10 44 17 26 32 26S54 44 40 52V59ZM29.5 54V59M34.5 54V59", circle(25.5, 41, 3), circle(38.5, 41, 3),
    "M12 45Q3 31 13 16Q14 22 20 22Q19 9 33 3Q31 14 40 19Q46 16 46 10Q63 28 52 45",
  ],
  // A gravestone and a spade.
  graveyard_keeper: [
    "M8 57V27A16 16 0 0 1 40 27V57M3 57H45M24 23V44M17 30H31",
    "M49 8H59L54 16ZM54 16V39M48 39H60V48Q60 55 54 58Q48 55 48 48Z",
  ],
  guard: ["M32 4Q42 12 55 12C56 36 49 51 32 60 15 51 8 36 9 12Q22 12 32 4Z", "M21 31 29 40 44 23"],
  // The sights of a gun.
  hunter: [circle(32, 32, 21), circle(32, 32, 9), dot(32, 32), "M32 3V17M32 47V61M3 32H17M47 32H61"],
  // A jester's cap.
  idiot: [
    "M16 48Q19 31 8 32Q14 15 26 32Q24 20 32 13Q40 20 38 32Q50 15 56 32Q45 31 48 48M14 48H50V56H14Z",
    circle(6.5, 37, 3.5), circle(32, 8, 3.5), circle(57.5, 37, 3.5),
  ],
  invisible_wolf: [{ d: WOLF_HEAD, "stroke-dasharray": "1.5 5.5" }, WOLF_EYES],
  knight: [
    "M58 6 56 18 29 44 20 35 46 8ZM47 17 25 39M14 29 35 50M22 42 12 52", circle(9, 55, 4),
  ],
  lady_wolf: [
    "M22 21 11 9 10 29 5 39 13 40 12 45 23 49 28 59H36L41 49 52 45 51 40 59 39 54 29 53 9 42 21",
    "M18 33Q23 39 28 35M46 33Q41 39 36 35M21 36 19 39M43 36 45 39M29 49H35L32 52Z", heart(32, 16, 8),
  ],
  // A cub's paw print.
  lil_wolf: [
    "M32 35C25 35 24 42 18 47S20 60 27 57Q32 55 37 57C44 60 52 52 46 47S39 35 32 35Z",
    "M24 13C32 20 30 29 25 29S16 20 24 13ZM40 13C32 20 34 29 39 29S48 20 40 13ZM24 13 23 6M40 13 41 6",
    "M8 26C17 29 19 38 14 40S4 35 8 26ZM56 26C47 29 45 38 50 40S60 35 56 26ZM8 26 6 20M56 26 58 20",
  ],
  // A top hat and a wand.
  magician: ["M13 48 10 21H40L37 48M12 39H38M3 48Q25 62 47 48Z", "M60 50 51 24", sparkle(49, 11, 7)],
  // A bag of money.
  merchant: [
    "M25 20 20 7Q26 11 32 7Q38 11 44 7L39 20ZM25 20C4 36 3 58 22 58H42C61 58 60 36 39 20",
    circle(32, 41, 10), "M29 38H35V44H29Z",
  ],
  // A speech bubble that is crossed out.
  mute_elder: [
    "M14 9H50Q58 9 58 17V37Q58 45 50 45H30L16 57V45H14Q6 45 6 37V17Q6 9 14 9Z", "M24 19 40 35M40 19 24 35",
  ],
  // A bowler hat, a moustache and a pipe.
  old_rogue: [
    "M15 22C15 -1 45 -1 45 22M7 22H53", "M19 30H25", circle(38, 31, 4),
    "M30 41C22 35 19 46 9 40C12 52 26 50 30 44C34 50 48 52 51 40C41 46 38 35 30 41Z",
    "M34 53Q40 58 48 58M48 52H57V56Q57 61 52 61T48 56Z",
  ],
  // An eye in a crystal ball.
  seer: [circle(32, 27, 22), "M17 27Q32 11 47 27Q32 43 17 27Z", circle(32, 27, 3), "M20 46 14 59H50L44 46"],
  // A cottage.
  villager: ["M4 32 32 7 60 32M12 26V57H52V26M43 16V9H50V23M20 57V38H31V57M38 37H45V44H38Z"],
  werewolf: [WOLF_HEAD, WOLF_EYES, "M27 34 26 43M37 34 38 43M29 47H35L32 50Z"],
  // The Wolf King in a blast, since he self-destructs.
  white_wolf_king: [
    { d: CROWNED_WOLF, transform: "translate(8 8) scale(0.75)", "stroke-width": 3.2 },
    "M32 2V5M12 6 15 10M52 6 49 10M2 22 9 25M62 22 55 25M3 47 8 45M61 47 56 45M14 59 19 52M50 59 45 52M32 58V62",
  ],
  // A potion in a flask.
  witch: [
    "M23 14H41M26 14V25C3 37 13 59 26 59H38C51 59 61 37 38 25V14M28 14 27 5H37L36 14",
    "M14 42Q23 37 32 42T50 42", dot(27, 50), dot(37, 51), dot(33, 33),
  ],
  wolf_king: [CROWNED_WOLF],
}));

// A role that a host has written himself gets a plain card.
const CARD = ["M18 5H46Q51 5 51 10V54Q51 59 46 59H18Q13 59 13 54V10Q13 5 18 5Z", sparkle(32, 32, 11)];

export function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function picture(roleId) {
  const drawing = shape("svg", {
    class: "picture",
    viewBox: "0 0 64 64",
    "aria-hidden": true,
    fill: "none",
    stroke: "currentColor",
    "stroke-width": 2.6,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  const paths = DRAWINGS.get(roleId) ?? CARD;
  drawing.append(...paths.map((path) => shape("path", typeof path === "string" ? { d: path } : path)));
  return drawing;
}
