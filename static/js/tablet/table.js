// The table as this tablet knows it: what the server last sent, and the facts that it has yet to show.

import { isOutOfTouch } from "../status.js";
import { add, tabletName, unconfirmed } from "./facts.js";

export const main = document.querySelector("main.tablet");
export const IN_HAND = ["street", "called", "bet", "all-in", "all-fold", "lost", "won", "side-pot"];
export const ENDS_A_HAND = ["all-fold", "won"];
const NOT_UNDONE = ["call-floor", "end-call", "take-back", "retry", "dismiss", "dismiss-all", "drop-hand", "reopen"];

let correction = null; // the next fact replaces a refused one, or goes in front of it
const gone = new Set(); // entries that the floor has taken away while the tablet could not hear of it

export const terms = () => main.querySelector("header").dataset;
// Out of touch, the tablet cannot know that a mixed game has changed to one with a low.
export const hasLow = () => "hasLow" in terms() || ("mayHaveLow" in terms() && isOutOfTouch());
export const liveHand = () => main.querySelector(".oval.in-hand");
export const isCorrection = (fact) => Boolean(fact.values.replaces || fact.values.before);

/** Those that the screen does not show yet, less any that have been undone. */
export function standing() {
  const [tablet, through] = liveHand()?.dataset.through.split(":") ?? [];
  const isOurs = tablet === tabletName();
  const facts = [];
  for (const fact of unconfirmed(terms().facts)) {
    const isUndone = (one) => (fact.values.of ? one.key === fact.values.of[0] : !NOT_UNDONE.includes(one.kind));
    const undone = fact.kind === "take-back" ? facts.map(isUndone).lastIndexOf(true) : -1;
    if (undone < 0) facts.push(fact);
    else facts.splice(undone, 1);
  }
  return facts.filter((fact) => !(isOurs && IN_HAND.includes(fact.kind) && fact.place <= through));
}

export function mode(facts = standing()) {
  return terms().mode && (facts.filter((fact) => fact.kind === "mode").pop()?.values.mode[0] ?? terms().mode);
}

/** How far the dealer has got. `streets` is null between hands, and `facts` are those of the last round. */
export function progress(facts = standing()) {
  const live = liveHand();
  let found = { isAhead: !live, streets: live ? Number(live.dataset.street) : null, facts: [] };
  for (const fact of facts.filter((one) => !isCorrection(one))) {
    if (fact.kind === "mode") found = { isAhead: true, streets: null, facts: [] };
    else if (!IN_HAND.includes(fact.kind)) continue;
    else if (fact.kind === "street") found = { ...found, streets: found.streets === null ? 0 : found.streets + 1, facts: [] };
    else if (found.streets === null && fact.kind !== "side-pot") found = { ...found, streets: 0, facts: [fact] };
    else found.facts.push(fact);
    if (ENDS_A_HAND.includes(fact.kind)) found = { ...found, isAhead: true, streets: null };
  }
  return found;
}

export function chairs(isAhead = progress().isAhead) {
  return [...main.querySelectorAll(isAhead ? ".oval.between .chair" : ".oval.in-hand .chair")];
}

export const chairAt = (seat) => chairs().find((chair) => chair.dataset.seat === `${seat}`);
export const nameIn = (chair) => chair.querySelector(".who").textContent;
export const hasGone = (entry) => gone.has(entry);
export const correcting = () => correction;

export function markGone(entry) {
  if (!gone.delete(entry)) gone.add(entry);
  document.dispatchEvent(new Event("facts:changed"));
}

export function correct(next) {
  correction = next;
  document.dispatchEvent(new Event("facts:changed"));
}

/** A fact about a hand says who sat where, and where the button was, since the floor may change either before the server hears of it. */
export function tell(kind, values, words) {
  const sent = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value].flat().map(String)]));
  if (IN_HAND.includes(kind) || kind.endsWith("button")) {
    sent.shown = terms().shown.split(" ");
    const taken = chairs().filter(({ dataset }) => dataset.entry && !gone.has(dataset.entry));
    Object.assign(sent, { sits: taken.map(({ dataset }) => dataset.seat), sitter: taken.map(({ dataset }) => dataset.entry) });
  }
  if (correction && !NOT_UNDONE.includes(kind)) {
    if (!sent.replaces) sent[correction.how] = [correction.key];
    correction = null;
  }
  return add(terms().facts, kind, sent, words);
}

document.addEventListener("live:changed", () => {
  for (const entry of gone) if (!main.querySelector(`.between [data-entry="${entry}"]`)) gone.delete(entry);
});
