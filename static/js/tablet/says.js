// What a dealer can say in action mode, from the keys or from a number pad. None of it waits for an answer.

import { showToast } from "../messages.js";
import { isOutOfTouch } from "../status.js";
import { lastPlace, unconfirmed } from "./facts.js";
import { chairAt, correct, correcting, main, nameIn, progress, tell, terms } from "./table.js";

const STREETS = ["Flop", "Turn", "River", "Showdown"];

export const commas = (amount) => Number(amount).toLocaleString("en");

export function nextStreet({ streets } = progress()) {
  return streets === null ? "Deal" : STREETS[Math.min(streets, STREETS.length - 1)];
}

/** A refused fact is shown on its seat and under the table, so only other answers need the toast. */
async function say(kind, values, words, { showsRefusal = false } = {}) {
  const answer = await tell(kind, values, words);
  if (answer?.message && (answer.ok || showsRefusal)) showToast(answer);
}

const who = (seat) => `Seat ${seat}${chairAt(seat)?.dataset.entry ? ` (${nameIn(chairAt(seat))})` : ""}`;

export const street = () => say("street", {}, nextStreet());
export const allFold = () => say("all-fold", {}, "All fold");
export const called = (seat) => say("called", { seat }, `Seat ${seat} calls`);
export const bet = (seat, amount) => say("bet", { seat, amount }, `Seat ${seat} makes it ${commas(amount)}`);
export const betSize = (seat, size) => say("bet", { seat, size }, `Seat ${seat} bets the limit`);

export function allIn(seat, amount) {
  say("all-in", amount ? { seat, amount } : { seat }, `Seat ${seat} is all-in${amount ? ` for ${commas(amount)}` : ""}`);
}

export function lost(seat, amount) {
  say("lost", amount ? { seat, amount } : { seat }, `Seat ${seat} loses ${amount ? commas(amount) : "every chip"}`);
}

export function won(kind, high, low = []) {
  const winners = [...new Set([...high, ...low])];
  say(kind, { high, low }, `${kind === "won" ? "Won by" : "Side pot to"} seat${winners.length > 1 ? "s" : ""} ${winners.join(", ")}`);
}

export function out(seat) {
  if ("isCash" in terms()) return openPlayer(seat);
  const entry = chairAt(seat)?.dataset.entry;
  if (!entry) return showToast({ ok: false, message: `Nobody is in seat ${seat}.` });
  say("bust", { entry }, `${who(seat)} is out`);
}

export function undo(of) {
  if (correcting() && !of) return correct(null);
  say("take-back", of ? { of } : {}, "Undo", { showsRefusal: true });
}

export function mend(kind, values, words) {
  say(kind, values, words, { showsRefusal: true });
}

/** The seats' sheets come with the table, so they are there during a hand too. */
export function openPlayer(seat) {
  const { template, sheet } = main.querySelector(`#chair-${seat}`)?.dataset ?? {};
  if (!template && !sheet) return showToast({ ok: false, message: `Nobody is in seat ${seat}.` });
  open(template ? { template } : { sheet });
}

function open(dataset) {
  const opener = Object.assign(document.createElement("button"), { hidden: true });
  Object.assign(opener.dataset, dataset);
  document.body.appendChild(opener).click();
  opener.remove();
}

/** A ruling and the cards are about the hand as it stands, so they wait for the taps before them. */
export async function openOverHand(name) {
  const asked = lastPlace();
  while (unconfirmed(terms().facts).length && !isOutOfTouch()) {
    await new Promise((resolve) => document.addEventListener("facts:changed", resolve, { once: true }));
  }
  if (lastPlace() !== asked) return; // the dealer has gone on
  const message = `With no connection, ${name === "cards" ? "tap Won by and the winner" : "call the floor for a ruling"}.`;
  if (unconfirmed(terms().facts).length) showToast({ ok: false, message });
  else open({ sheet: terms()[name] });
}
