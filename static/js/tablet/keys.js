// Action mode's keys. A key or an amount says what the next tap on a seat means; with neither, that seat called.

import { isOutOfTouch } from "../status.js";
import * as says from "./says.js";
import { hasLow, main, mode, standing, terms } from "./table.js";

const MOST_DIGITS = 12;
const BOUNCE = 400;
const HAND = "floorcall-keypad-hand";
const PROMPTS = {
  "all-in": "All-in",
  lost: "Lost",
  won: "Who won?",
  "side-pot": "Who won the side pot?",
  out: "Who is out?",
  player: "Which player?",
  least: "Who bet or raised?",
  most: "Who bet the most allowed?",
};
const TAKES_AN_AMOUNT = [null, "all-in", "lost"];
const BLANK = { digits: "", armed: null, high: null, low: null };

let typed = BLANK; // `high` and `low` are lists while a pot is being split
let last = { what: null, at: 0 };
let takenOnTheWayDown = false;

export const typing = () => typed;

export function readout() {
  const { digits, armed, high, low } = typed;
  if (high) return low ? "Tap the low, if any" : terms().onSplit || "Tap each winner";
  if (armed === "lost" && !digits) return "Who lost every chip?";
  return [PROMPTS[armed], digits && says.commas(digits)].filter(Boolean).join(" ");
}

function set(next) {
  typed = next;
  document.dispatchEvent(new Event("keys:changed"));
}

function then(say) {
  set(BLANK);
  say();
}

function type(digits) {
  const armed = TAKES_AN_AMOUNT.includes(typed.armed) ? typed.armed : null;
  if (digits.length <= MOST_DIGITS) set({ ...BLANK, armed, digits: digits.replace(/^0+/, "") });
}

function arm(key) {
  const digits = TAKES_AN_AMOUNT.includes(key) ? typed.digits : "";
  set({ ...BLANK, digits, armed: typed.armed === key ? null : key });
}

function split() {
  const { armed, high, low } = typed;
  if (!high) set({ ...BLANK, armed: armed === "side-pot" ? armed : "won", high: [] });
  else if (!high.length) set(BLANK);
  else if (hasLow() && !low) set({ ...typed, low: [] });
  else then(() => says.won(armed, high, low ?? []));
}

function swapHands() {
  localStorage.setItem(HAND, main.classList.toggle("left-handed") ? "left" : "right");
}

const KEYS = {
  back: () => type(typed.digits.slice(0, -1)),
  street: () => then(says.street),
  "all-fold": () => then(says.allFold),
  undo: () => (typed.digits || typed.armed ? set(BLANK) : says.undo()),
  cards: () => then(() => says.openOverHand("cards")),
  "what-happened": () => then(() => says.openOverHand("whatHappened")),
  swap: swapHands,
  split,
};

function press(key) {
  if (/^\d+$/.test(key)) type(typed.digits + key);
  else if (key in PROMPTS) arm(key);
  else KEYS[key]();
}

function pick(seat) {
  const half = typed.low ? "low" : "high";
  set({ ...typed, [half]: typed[half].includes(seat) ? typed[half].filter((one) => one !== seat) : [...typed[half], seat] });
}

function tapSeat(seat) {
  const { digits, armed, high } = typed;
  if (high) return pick(seat);
  then(() => {
    if (armed === "won" || armed === "side-pot") says.won(armed, [seat]);
    else if (armed === "least" || armed === "most") says.betSize(seat, armed);
    else if (armed === "all-in") says.allIn(seat, digits);
    else if (armed === "lost") says.lost(seat, digits);
    else if (armed === "out") says.out(seat);
    else if (armed === "player") says.openPlayer(seat);
    else if (digits) says.bet(seat, digits);
    else says.called(seat);
  });
}

/** No seat acts twice running, and a second tap on a key that is armed would disarm it. */
function isBounce(what, event) {
  const isRepeat = what === last.what && event.timeStamp - last.at < BOUNCE;
  last = { what, at: event.timeStamp };
  const canRepeat = /^(\d+|back|street|undo)$/.test(what) || (what === "split" && typed.low);
  return isRepeat && !canRepeat;
}

// An open seat may have been sold since the table was drawn, or filled by a move that the tablet could not hear of.
function isPlayed({ dataset: { entry, seat } }) {
  if (entry) return true;
  return "isCash" in terms() ? standing().some(({ kind, values }) => kind === "cash/buy-in" && values.seat[0] === seat) : isOutOfTouch();
}

function waitsForTheClick(chair, key) {
  return chair ? typed.armed === "player" || !isPlayed(chair) : ["cards", "what-happened", "swap"].includes(key);
}

function take(event, { wayDown }) {
  const chair = event.target.closest(".tablet .chair");
  const key = event.target.closest("[data-does]")?.dataset.does;
  if (!(chair || key) || mode() !== "action" || (wayDown && waitsForTheClick(chair, key))) return false;
  if (isBounce(chair ? `seat ${chair.dataset.seat}` : key, event) && wayDown) return true;
  if (!chair) press(key);
  else if (isPlayed(chair)) tapSeat(Number(chair.dataset.seat));
  else if ("isCash" in terms()) then(() => says.openPlayer(chair.dataset.seat));
  else says.openPlayer(chair.dataset.seat); // which says that nobody is there, and keeps any amount
  return true;
}

// The table may be redrawn under a finger, and then no click follows. A sheet waits for the click, or would get it.
addEventListener("pointerdown", (event) => (takenOnTheWayDown = !event.button && take(event, { wayDown: true })), true);
addEventListener(
  "click",
  (event) => {
    const isSpent = event.detail > 0 && takenOnTheWayDown;
    if (!(isSpent || take(event, { wayDown: false }))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

main.classList.toggle("left-handed", localStorage.getItem(HAND) === "left");
