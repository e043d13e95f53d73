// A line drawing for each role. They are all in this one module, so that no request to the box
// shows which role a phone holds. They have no fill, since a filled one would light a face at night.

const SVG = "http://www.w3.org/2000/svg";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const dot = (x, y) => circle(x, y, 0.8);
const heart = (x, y, r) => `M${x} ${y + r}c${-2.2 * r} ${-1.4 * r} ${-0.8 * r} ${-2.8 * r} 0 ${-1.5 * r}`
  + `c${0.8 * r} ${-1.3 * r} ${2.2 * r} ${0.1 * r} 0 ${1.5 * r}Z`;
const drop = (x, y, r) => `M${x} ${y - 2.2 * r}L${x + 0.9 * r} ${y - 0.45 * r}a${r} ${r} 0 1 1 ${-1.8 * r} 0Z`;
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
  // A crescent moon that drips.
  blood_moon: ["M27 4A20 20 0 1 0 50 31A17 17 0 0 1 27 4Z", drop(45, 16, 5), drop(21, 57, 3.5), drop(40, 57, 3.5)],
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
  cursed_fox: [
    "M24 22 7 5Q4 21 10 30L3 39Q20 43 32 59Q44 43 61 39L54 30Q60 21 57 5L40 22Q32 19 24 22Z",
    "M17 34 25 39M47 34 39 39M13 18 17 24M51 18 47 24", dot(32, 51), sparkle(32, 30, 3.5),
  ],
  dancer: [
    circle(32, 12, 5), "M28 23Q15 19 19 4M36 23Q50 25 58 17", "M28 23H36L35 32Q47 35 51 42Q32 48 13 42Q17 35 29 32Z",
    "M29 46 28 61M37 46 47 52 35 56",
  ],
  // A crossbow.
  demon_hunter: ["M4 32Q32 4 60 32M4 32 28 42M60 32 36 42", "M28 38H36V60H28ZM32 38V4M26 11 32 3 38 11"],
  // A doctor's bag.
  doctor: [
    "M11 20H53Q58 20 58 25V51Q58 56 53 56H11Q6 56 6 51V25Q6 20 11 20ZM22 20V10H42V20",
    "M29 28H35V35H42V41H35V48H29V41H22V35H29Z",
  ],
  // A moon and a sleeper's Zs.
  dreamweaver: ["M25 10A24 24 0 1 0 53 43A22 22 0 0 1 25 10Z", "M34 23H43L34 33H43M48 7H59L48 20H59"],
  // An eclipse of the sun.
  eclipse_consort: [
    circle(32, 32, 18), "M38 15A17.1 17.1 0 0 0 38 49",
    "M32 3V8M32 56V61M3 32H8M56 32H61M11 11 15 15M53 11 49 15M11 53 15 49M53 53 49 49",
  ],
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
  // A face that is half a man's and half a wolf's.
  half_blood: [
    "M32 15A21.5 21.5 0 0 0 32 58H37L42 48 54 45 52 39 60 38 54 27 53 5 39 17ZM32 15V58",
    dot(22, 32), "M21 44Q25 49 32 48M47 30 38 34 44 35Z",
  ],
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
  // A villager in a wolf's shadow.
  lycan: [
    { d: WOLF_HEAD, "stroke-dasharray": "1.5 5.5" }, circle(32, 35, 12), dot(27.5, 32), dot(36.5, 32), "M27 39Q32 43 37 39",
  ],
  // A top hat and a wand.
  magician: ["M13 48 10 21H40L37 48M12 39H38M3 48Q25 62 47 48Z", "M60 50 51 24", sparkle(49, 11, 7)],
  // A hood, with a cloth over the face.
  masked_man: [
    "M32 4C12 12 6 36 9 58H55C58 36 52 12 32 4Z", "M17 35C18 12 46 12 47 35Q45 46 32 54Q19 46 17 35ZM17 35Q32 39 47 35",
    "M24 28 28 29.5M40 28 36 29.5",
  ],
  // A trowel and a wall.
  mason: [
    "M4 36H60V60H4ZM4 48H60M22 36V48M42 36V48M13 48V60M32 48V60M51 48V60", "M9 29 25 8 38 25ZM28 19 39 12 44 14M44 11 57 4 60 9 47 16Z",
  ],
  // A ball mask on a stick.
  masque: [
    "M3 12Q20 20 32 17Q44 20 61 12C61 36 44 44 32 32C20 44 3 36 3 12Z",
    "M13 24Q21 22 25 29Q16 32 13 24ZM51 24Q43 22 39 29Q48 32 51 24Z", "M53 33 48 61", sparkle(22, 51, 6),
  ],
  mechanical_wolf: [
    "M23 19 11 6V42L23 48V59H41V48L53 42V6L41 19Z", "M18 28H27V34H18ZM37 28H46V34H37Z",
    "M23 52H41M29 52V59M35 52V59M29 43H35M11 28H5V37H11M53 28H59V37H53M32 19V11", circle(32, 8, 3),
  ],
  // A bag of money.
  merchant: [
    "M25 20 20 7Q26 11 32 7Q38 11 44 7L39 20ZM25 20C4 36 3 58 22 58H42C61 58 60 36 39 20",
    circle(32, 41, 10), "M29 38H35V44H29Z",
  ],
  // A bone, carried to the pack on a tray.
  minion: [
    "M22 21H42C42 10 57 13 53 21Q52 24 50 25C60 31 45 42 42 29H22C19 42 4 31 14 25Q12 24 11 21C7 13 22 10 22 21Z",
    "M4 42H60L54 48H10ZM24 48 30 55V61M42 48 38 55V61",
  ],
  // A speech bubble that is crossed out.
  mute_elder: [
    "M14 9H50Q58 9 58 17V37Q58 45 50 45H30L16 57V45H14Q6 45 6 37V17Q6 9 14 9Z", "M24 19 40 35M40 19 24 35",
  ],
  // A ghost with angry eyes.
  nightmare: [
    "M11 58V27C11 -2 53 -2 53 27V58L46 51 39 58 32 51 25 58 18 51Z", "M19 22 28 27 22 29ZM45 22 36 27 42 29Z",
    "M22 41 27 36 32 41 37 36 42 41",
  ],
  // A bowler hat, a moustache and a pipe.
  old_rogue: [
    "M15 22C15 -1 45 -1 45 22M7 22H53", "M19 30H25", circle(38, 31, 4),
    "M30 41C22 35 19 46 9 40C12 52 26 50 30 44C34 50 48 52 51 40C41 46 38 35 30 41Z",
    "M34 53Q40 58 48 58M48 52H57V56Q57 61 52 61T48 56Z",
  ],
  // An hourglass under a coronet.
  order_prince: [
    "M20 16 18 5 26 10 32 3 38 10 46 5 44 16Z", "M15 23H49M15 60H49",
    "M19 23C19 37 29 37 29 41.5S19 46 19 60M45 23C45 37 35 37 35 41.5S45 46 45 60M26 59 32 52 38 59",
  ],
  // A pipe and its notes.
  pied_piper: [
    "M4 55 37 24Q42 19 43 13L55 26Q48 26 43 30L9 60Z", dot(19, 46.5), dot(26, 40), dot(33, 33.5),
    circle(11, 24, 4), "M15 24V5L23 9", circle(47, 56, 4), "M51 56V38L59 42",
  ],
  // A bottle with a skull on it.
  poisoner: [
    "M25 4H39V11H25ZM27 11V17Q14 19 14 29V55Q14 60 19 60H45Q50 60 50 55V29Q50 19 37 17V11",
    "M27 52V47C17 41 22 28 32 28S47 41 37 47V52Z", dot(28, 38), dot(36, 38),
  ],
  // A hand mirror with an eye in it.
  psychic: [
    "M32 3C56 3 56 44 32 44S8 3 32 3Z", "M20 23Q32 12 44 23Q32 34 20 23Z", dot(32, 23), "M29 44 28 61H36L35 44",
    sparkle(55, 49, 5), sparkle(9, 49, 5),
  ],
  // A lily under a halo.
  pure_maiden: [
    "M32 18Q45 33 32 48Q19 33 32 18Z", "M26 29Q17 22 6 25Q9 48 32 48Q55 48 58 25Q47 22 38 29", "M32 48V61",
    "M19 8A13 4 0 1 0 45 8A13 4 0 1 0 19 8",
  ],
  scapegoat: [
    "M23 21H41L42 34 37 51H27L22 34Z", "M26 21C25 6 14 1 7 11Q18 9 23 21M38 21C39 6 50 1 57 11Q46 9 41 21",
    "M22 25Q11 23 6 32Q16 35 22 30M42 25Q53 23 58 32Q48 35 42 30M28 51 32 61 36 51M30 44H34", dot(27.5, 31), dot(36.5, 31),
  ],
  // An eye in a crystal ball.
  seer: [circle(32, 27, 22), "M17 27Q32 11 47 27Q32 43 17 27Z", circle(32, 27, 3), "M20 46 14 59H50L44 46"],
  // A stretched hide.
  tanner: [
    "M26 5H38Q40 16 55 11L59 19Q42 32 58 47L53 55Q39 48 32 61Q25 48 11 55L6 47Q22 32 5 19L9 11Q24 16 26 5Z",
    "M32 20V44M28 25H36M28 32H36M28 39H36",
  ],
  // Two cards, one of them being drawn.
  thief: [
    "M28 22 5 27 12 60 36 55 34 45", "M33 4 60 10 52 47 25 41Z", "M38 21C38 13 50 15 48 22Q47 25 43 26L42 29", dot(41, 35),
  ],
  // A treasure chest.
  treasure_master: [
    "M6 57V31Q6 17 19 17H45Q58 17 58 31V57ZM6 35H27M37 35H58M17 17V57M47 17V57", "M27 30H37V43H27Z", sparkle(32, 7, 4),
  ],
  // An old man with a long beard and a staff.
  village_elder: [
    "M11 25C8 -1 44 -1 41 25Q43 46 26 61Q9 46 11 25Z", "M17 19H22M30 19H35M11 27Q18 34 26 27Q34 34 41 27M22 37H30M26 44V51",
    "M53 61V22C63 17 60 6 53 7Q48 8 49 13",
  ],
  // A cottage.
  villager: ["M4 32 32 7 60 32M12 26V57H52V26M43 16V9H50V23M20 57V38H31V57M38 37H45V44H38Z"],
  werewolf: [WOLF_HEAD, WOLF_EYES, "M27 34 26 43M37 34 38 43M29 47H35L32 50Z"],
  // A wolf with a dagger for its own pack.
  white_werewolf: [
    { d: WOLF_HEAD + WOLF_EYES + "M29 47H35L32 50Z", transform: "translate(-1 6) scale(0.78)", "stroke-width": 3.3 },
    "M52 22V50L55.5 60 59 50V22M49 22H62M55.5 22V10", circle(55.5, 7, 2.5),
  ],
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
  // A wolf in a witch's hat.
  wolf_witch: [
    "M5 29H59M19 29 31 3 43 8 37 11 45 29M22 22H42",
    "M14 29 7 43 15 44 14 49 24 52 28 61H36L40 52 50 49 49 44 57 43 50 29M19 37 27 41 22 42ZM45 37 37 41 42 42ZM29 52H35L32 55Z",
  ],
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
