// The tablet's facts. Each is kept in the browser until the server has stored it, and they are sent in order.

import { showToast } from "../messages.js";
import { newKey, post } from "../queue.js";
import { report } from "../status.js";

const STORE = "floorcall-facts";
const MOST_AT_ONCE = 50;
const RETRY_AFTER = 1_000;
const SCREEN_FOLLOWS_WITHIN = 400;

const listeners = new Map();
const turnedAway = new Set(); // the addresses at which the server takes nothing from this tablet
let parsed = { text: null, kept: null };
let stored = []; // the server has these, but the screen may not show them yet
let sending = false;
let stalled = false;
let wake = () => {};

// Every tab reads the store afresh, so two on one tablet share its order.
function kept() {
  const text = localStorage.getItem(STORE);
  if (text !== parsed.text || !parsed.kept) parsed = { text, kept: JSON.parse(text) ?? { tablet: newKey(), place: 0, facts: [] } };
  return parsed.kept;
}

function keep(next) {
  const text = JSON.stringify(next);
  localStorage.setItem(STORE, text);
  parsed = { text, kept: next };
}

function changed() {
  report({ factsWaiting: stalled ? kept().facts.length : 0 });
  document.dispatchEvent(new Event("facts:changed"));
}

export const tabletName = () => kept().tablet;
export const lastPlace = () => kept().place;
export const unconfirmed = (url) => [...stored, ...kept().facts].filter((fact) => fact.url === url);
export const unsendable = () => kept().facts.filter((fact) => turnedAway.has(fact.url));

/** `values` has a list for each name. Resolves to the server's ruling, or to nothing if the fact has to wait for one. */
export function add(url, kind, values, words) {
  const { tablet, place, facts } = kept();
  const fact = { url, key: newKey(), place: place + 1, at: Date.now(), kind, values, words };
  try {
    keep({ tablet, place: fact.place, facts: [...facts, fact] });
  } catch {
    showToast({ ok: false, message: `This tablet's storage is full, so it could not keep “${words}”.` });
    return Promise.resolve(null);
  }
  turnedAway.delete(url);
  changed();
  pump();
  return new Promise((resolve) => listeners.set(fact.key, resolve));
}

export function sendAgain() {
  turnedAway.clear();
  changed();
  pump();
}

export function discard(unwanted) {
  forget(unwanted);
  changed();
}

function forget(facts) {
  const keys = new Set(facts.map((fact) => fact.key));
  keep({ ...kept(), facts: kept().facts.filter((fact) => !keys.has(fact.key)) });
}

function nextBatch() {
  const sendable = kept().facts.filter((fact) => !turnedAway.has(fact.url));
  return sendable.filter((fact) => fact.url === sendable[0].url).slice(0, MOST_AT_ONCE);
}

function send(batch) {
  const facts = batch.map(({ key, place, at, kind, values }) => ({ key, place, age: Math.max(0, Date.now() - at), kind, values }));
  const body = new URLSearchParams({ tablet: tabletName(), facts: JSON.stringify(facts) });
  return post({ url: batch[0].url, body, key: "", after: "" });
}

function settle(batch, answers) {
  forget(batch);
  const byKey = new Map(answers.map((answer) => [answer.key, answer]));
  stored.push(...batch.filter((fact) => byKey.get(fact.key)?.ok));
  setTimeout(() => document.body.hasAttribute("data-connected") && shown(batch), SCREEN_FOLLOWS_WITHIN);
  for (const fact of batch) {
    const [answer, listener] = [byKey.get(fact.key), listeners.get(fact.key)];
    if (!listener) continue;
    listeners.delete(fact.key);
    byKey.delete(fact.key);
    listener(answer ? { ...answer, isLast: fact.place === kept().place, waited: Date.now() - fact.at } : null);
  }
  // These were made before a reload, or were held back until now.
  for (const answer of byKey.values()) if (answer.ok && answer.message) showToast(answer);
}

function shown(facts) {
  const before = stored.length;
  stored = stored.filter((fact) => !facts.includes(fact));
  if (stored.length < before) changed();
}

async function pump() {
  if (sending) return;
  sending = true;
  for (let batch; (batch = nextBatch()).length; ) {
    const answer = await send(batch);
    stalled = !answer || answer.status >= 500;
    if (answer?.ok) settle(batch, answer.answers);
    else if (!stalled) turnedAway.add(batch[0].url);
    changed();
    if (stalled) await new Promise((resolve) => setTimeout((wake = resolve), RETRY_AFTER));
  }
  sending = stalled = false;
  changed();
}

document.addEventListener("live:changed", ({ target }) => target.dataset.topic.startsWith("clock:") || shown(stored));
addEventListener("online", () => wake());
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  changed();
  pump();
});
pump();
