// Sends taps one at a time, in order, until each is answered. Its key makes a retry act once.

import { report } from "./status.js";

const GIVE_UP_AFTER = 10_000;
const UNAVAILABLE = [502, 503, 504];

// A tablet keeps its unsent taps through a reload.
const store = document.body.dataset.keepTaps;
const taps = JSON.parse((store && localStorage.getItem(store)) || "[]");
const listeners = new Map();
let sending = false;
let stalled = false;

export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function changed() {
  if (store) localStorage.setItem(store, JSON.stringify(taps));
  report({ tapsWaiting: stalled ? taps.length : 0 });
}

export const waiting = () => [...taps];

/** Resolves to the server's answer, or to nothing if the tap was a double, or was dropped. */
export function send(url, body) {
  if (taps.some((tap) => tap.url === url && tap.body === body)) return Promise.resolve(null);
  const tap = { url, body, key: newKey(), after: taps[taps.length - 1]?.key ?? "" };
  taps.push(tap);
  changed();
  const answered = new Promise((resolve) => listeners.set(tap.key, resolve));
  pump();
  return answered;
}

export function dropAll() {
  const dropped = taps.splice(0);
  for (const tap of dropped) settle(tap, null);
  changed();
  return dropped.length;
}

function settle(tap, answer) {
  const listener = listeners.get(tap.key);
  listeners.delete(tap.key);
  if (listener) listener(answer);
  else if (answer) document.dispatchEvent(new CustomEvent("tap:answered", { detail: answer }));
}

/** Resolves to the answer, or to null if none came. */
export async function post(tap) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_AFTER);
  try {
    const response = await fetch(tap.url, {
      method: "POST",
      body: tap.body,
      signal: timeout.signal,
      headers: {
        Accept: "application/json",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": document.cookie.match(/(?:^|; )floorcall_csrf=([^;]+)/)?.[1] ?? "",
        "X-Can-Confirm": "1",
        "X-Request-Key": tap.key,
        "X-Request-After": tap.after,
      },
    });
    if (UNAVAILABLE.includes(response.status)) return null;
    if (response.headers.get("Content-Type")?.includes("json")) return { status: response.status, ...(await response.json()) };
    return { ok: false, status: response.status, message: `The server did not take that (status ${response.status}). Reload and look again.` };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function pump() {
  if (sending) return;
  sending = true;
  while (taps.length) {
    const tap = taps[0];
    const answer = await post(tap);
    stalled = !answer;
    if (answer && taps[0] === tap) {
      taps.shift();
      const dropped = answer.ok ? 0 : dropAll();
      if (dropped) answer.message += dropped === 1 ? " The tap after it was not sent." : ` ${dropped} taps after it were not sent.`;
    }
    changed();
    if (answer) settle(tap, answer);
    else await new Promise((resolve) => setTimeout(resolve, 1_000));
  }
  sending = stalled = false;
}

pump();
