// Draws what the server has not confirmed over what it last sent. A new fragment wipes it, so it is all drawn each time.

import { isOutOfTouch } from "../status.js";
import { unconfirmed } from "./facts.js";
import { readout, typing } from "./keys.js";
import { typedLine } from "./number-pad.js";
import { commas, nextStreet } from "./says.js";
import { lastWaitingBust } from "./table-taps.js";
import { chairs, correcting, ENDS_A_HAND, hasGone, hasLow, IN_HAND, isCorrection, liveHand, main, mode, progress, standing, terms } from "./table.js";

const LINES_ON_THE_TAPE = 3;
const DEALS = ["next-hand", "cash/deal"];
const BUTTONS = ["button", "cash/button"];
const SAID = {
  called: () => "Calls",
  bet: (amount) => amount ?? "Bets",
  "all-in": (amount) => `All-in ${amount ?? ""}`,
  lost: (amount) => `Lost ${amount ?? "all"}`,
  won: () => "Wins",
  "side-pot": () => "Side pot",
  bust: () => "Out",
  bag: () => "Bagged",
};

const one = (selector) => main.querySelector(selector);

const notEntered = () => JSON.parse(one("#problem")?.dataset.marks ?? '{"seats": [], "entries": [], "held": []}');

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function markSaid(element, words) {
  if (!words) return element?.removeAttribute("data-said");
  element?.setAttribute("data-said", words);
  element?.style.setProperty("--said-length", words.length);
}

function saidOn({ seat, entry }, facts, round) {
  const { high, low } = typing();
  if (high) return [high.includes(+seat) && (low ? "High" : "Wins"), low?.includes(+seat) && "Low"].filter(Boolean).join(", ");
  if (hasGone(entry)) return "Moved away";
  const namesSeat = ({ values }) => [values.seat, values.high, values.low].flat().includes(seat);
  const isTheirs = (fact) => {
    if (IN_HAND.includes(fact.kind)) return (round.includes(fact) || isCorrection(fact)) && namesSeat(fact);
    return fact.kind === "cash/buy-in" ? namesSeat(fact) : fact.kind !== "mode" && fact.values.entry?.includes(entry);
  };
  const last = facts.filter(isTheirs).pop();
  return last && (SAID[last.kind]?.(last.values.amount && commas(last.values.amount[0])) ?? last.words.split(":")[0]);
}

function drawChairs(facts, { isAhead, facts: round }, refused) {
  for (const hidden of chairs(!isAhead)) markSaid(hidden, "");
  for (const chair of chairs(isAhead)) {
    const isRefused = refused.seats.includes(+chair.dataset.seat) || refused.entries.includes(+chair.dataset.entry);
    const said = saidOn(chair.dataset, isRefused ? facts.filter((fact) => !("isRefused" in fact)) : facts, round);
    markSaid(chair, said || (isRefused && "Not entered"));
    chair.toggleAttribute("data-refused", isRefused && !said);
  }
}

function drawSeatsMode(facts) {
  const moved = facts.filter((fact) => DEALS.includes(fact.kind) || BUTTONS.includes(fact.kind)).pop();
  for (const spot of main.querySelectorAll(".spot")) spot.toggleAttribute("data-placed", spot.id === `spot-${moved?.values.seat}`);
  main.toggleAttribute("data-button-moved", Boolean(moved));
  const hands = facts.filter((fact) => DEALS.includes(fact.kind)).length;
  markSaid(one(".bar .primary"), hands && `+${hands}`);
  // Out of touch, the tablet would not hear of a later day's start.
  one("[data-awaits-start]")?.toggleAttribute("disabled", !isOutOfTouch());
  const [undoBust, bust] = [one("#undo-bust"), lastWaitingBust(facts)];
  if (!undoBust) return;
  undoBust.disabled = !bust && !undoBust.dataset.tap;
  undoBust.toggleAttribute("data-waits", Boolean(bust));
}

// The server has listed what each further hand of a rotation plays, so the heading goes on without it.
function drawGame(facts) {
  const ahead = one("#game")?.dataset.ahead;
  if (!ahead) return;
  const played = facts.filter((fact) => !fact.isRefused && !isCorrection(fact) && [...DEALS, ...ENDS_A_HAND].includes(fact.kind));
  const isCorrected = isOutOfTouch() && facts.some((fact) => fact.kind === "game");
  const [name, note, stakes] = (!isCorrected && JSON.parse(ahead)[played.length]) || ["Count the hands yourself", "until the wifi is back", ""];
  setText(one("#game-name"), name);
  setText(one("#game-note"), note);
  for (const element of main.querySelectorAll("[data-game-stakes]")) element.dataset.clock = stakes;
}

function drawLastHands(facts, { streets }) {
  const over = facts.filter((fact) => !isCorrection(fact) && [...DEALS, ...ENDS_A_HAND].includes(fact.kind)).length;
  const dealt = over + (streets === null ? 0 : 1) - (liveHand() ? 1 : 0);
  const left = one("[data-hands-left]")?.dataset.handsLeft - Math.max(0, dealt);
  for (const note of main.querySelectorAll(".last-hands > span")) {
    setText(note, left > 0 ? `Last hands: deal ${left} more.` : "Deal no new hand. After this one, bag the chips.");
  }
}

function drawKeys(reached) {
  const { armed, high, low } = typing();
  const [first, ...others] = JSON.parse(terms().keys ?? "[]");
  main.querySelectorAll("[data-varies]").forEach((key, index) => {
    const [does, label] = others[index] ?? first ?? ["00", "00"];
    key.dataset.does = does;
    setText(key, label);
  });
  for (const key of main.querySelectorAll("#keys [data-does]")) {
    key.toggleAttribute("data-armed", key.dataset.does === armed || (key.id === "key-split" && Boolean(high)));
  }
  setText(one("#key-street"), nextStreet(reached));
  setText(one("#key-split"), !high ? "Split" : hasLow() && !low ? "Now low" : "Done");
  one("#key-out").hidden = "isCash" in terms();
  const words = typedLine() || readout();
  setText(one("#readout"), words || (correcting() ? "Enter the right tap" : ""));
  one("#readout").classList.toggle("figure", /^[\d,+\-*/.]+$/.test(words));
}

function drawTape(facts, isActionMode) {
  const lines = facts.slice(-LINES_ON_THE_TAPE).map((fact) => fact.words);
  if (facts.length > LINES_ON_THE_TAPE) lines[0] = `${facts.length - LINES_ON_THE_TAPE + 1} earlier taps`;
  if (correcting()) lines.push(`${correcting().how === "before" ? "Before" : "Instead of"}: ${correcting().words}`);
  if (!isActionMode && typedLine()) lines.push(typedLine());
  const items = lines.slice(-LINES_ON_THE_TAPE).map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  one("#tape").replaceChildren(...items);
}

function draw() {
  const facts = standing();
  const [reached, now] = [progress(facts), mode(facts)];
  Object.assign(main.dataset, { mode: now ?? "", shows: reached.isAhead ? "between" : "hand", waiting: unconfirmed(terms().facts).length });
  main.toggleAttribute("data-behind", now === "action" && facts.some((fact) => IN_HAND.includes(fact.kind)));
  main.toggleAttribute("data-mode-waits", now !== terms().mode);
  document.body.toggleAttribute("data-out-of-touch", isOutOfTouch());
  main.toggleAttribute("data-between", reached.streets === null);
  // The table stays at the hand that was refused, while the marks and the keys go on with the dealer.
  const listed = notEntered();
  const all = [...listed.held.filter(({ key }) => !facts.some((fact) => fact.key === key)), ...facts];
  const typedTo = { ...progress(all), isAhead: reached.isAhead };
  drawChairs(all, typedTo, listed);
  drawSeatsMode(facts);
  drawGame(facts);
  drawLastHands(facts, reached);
  drawKeys(typedTo);
  drawTape(all.filter((fact) => !fact.isRefused), now === "action");
}

for (const name of ["facts:changed", "keys:changed", "live:changed", "sheet:shown"]) document.addEventListener(name, draw);
for (const name of ["online", "offline"]) addEventListener(name, draw);
new MutationObserver(draw).observe(document.body, { attributeFilter: ["data-connected"] });
draw();
