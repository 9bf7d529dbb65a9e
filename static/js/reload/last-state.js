// Keeps the live fragments and the clock's offset, so that a copy of the page shows what the tablet last showed.

import { tick } from "../clock.js";
import { liveHtml } from "../socket.js";
import { report } from "../status.js";
import { now, setServerTime } from "../time.js";

const STORE = "tablet-state:";
const SAVE_AFTER = 500; // so one write serves a burst of changes, and none comes between a tap and its answer on screen

const key = STORE + location.pathname;
const holders = [...document.querySelectorAll("[data-topic]")];
// Not the whole topic: the clock's changes with the event.
const kindOf = (holder) => holder.dataset.topic.split(":")[0];
let atLoad, saving;

function save() {
  clearTimeout(saving);
  saving = null;
  if (!atLoad) return;
  const fragments = Object.fromEntries(holders.map((one) => [kindOf(one), liveHtml.get(one) ?? atLoad.get(one)]));
  try {
    localStorage.setItem(key, JSON.stringify({ fragments, offset: now() - Date.now() }));
  } catch {
    localStorage.removeItem(key); // the storage is full, and waiting taps need it more
  }
}

function saveSoon() {
  saving ??= setTimeout(save, SAVE_AFTER);
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Call it before other modules read the page. They hear `live:changed` once all of them have loaded. */
export function restoreState() {
  const last = stored();
  const restored = holders.filter((one) => !liveHtml.has(one) && last?.fragments?.[kindOf(one)] !== undefined);
  for (const holder of restored) holder.innerHTML = last.fragments[kindOf(holder)];
  if (!liveHtml.size) {
    if (last?.offset !== undefined) setServerTime(Date.now() + last.offset);
    report({ socketDown: true });
  }
  tick();
  document.addEventListener("DOMContentLoaded", () => {
    for (const holder of restored) holder.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
  });
}

export function keepState() {
  atLoad = new Map(holders.map((holder) => [holder, holder.innerHTML]));
  saveSoon();
  document.addEventListener("live:changed", saveSoon);
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

export function dropOtherTables() {
  for (const name of Object.keys(localStorage)) if (name.startsWith(STORE) && name !== key) localStorage.removeItem(name);
}

export function dropState() {
  atLoad = null;
  localStorage.removeItem(key);
  dropOtherTables();
}
