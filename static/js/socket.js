// Keeps the page's live fragments current. Every connection starts with a full snapshot, so nothing is ever replayed.

import { serverAnswers } from "./fragments.js";
import { waiting } from "./queue.js";
import { report } from "./status.js";
import { isLeaving } from "./taps.js";
import { setServerTime } from "./time.js";

const NO_ACCESS = 4403;
const PING_EVERY = 5_000;
const ANSWER_WITHIN = 4_000;
const BANNER_AFTER = 1_500; // a blink of the wifi is not worth a banner

const path = document.body.dataset.socket;
let socket, holders, versions, pingedAt, silence, retry, banner;
let failures = 0;
let reloading = false;

/** Each holder's newest fragment, as the server sent it. */
export const liveHtml = new Map();
export const isReloading = () => reloading;

function connect() {
  clearTimeout(retry);
  holders = new Map([...document.querySelectorAll("[data-topic]")].map((one) => [one.dataset.topic, one]));
  versions = new Map();
  socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = (event) => (event.code === NO_ACCESS ? refused() : lost());
  expectAnswer(2 * ANSWER_WITHIN);
}

function reload() {
  reloading = true;
  location.reload();
}

async function refused() {
  clearTimeout(silence);
  document.dispatchEvent(new CustomEvent("live:refused"));
  banner ??= setTimeout(() => report({ socketDown: true }), BANNER_AFTER);
  await serverAnswers();
  clearTimeout(banner);
  reloadWhenAnswered();
}

// The change of access may be this page's own tap, whose answer says where to go.
function reloadWhenAnswered() {
  if (waiting().length && !document.body.dataset.keepTaps) setTimeout(reloadWhenAnswered, 200);
  else if (!isLeaving()) reload();
}

function expectAnswer(within) {
  clearTimeout(silence);
  silence = setTimeout(lost, within);
}

function hangUp() {
  clearTimeout(silence);
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = pingedAt = null;
  document.body.removeAttribute("data-connected");
}

// The server chooses a socket's topics as it opens, so a page that now holds others needs a new one.
function reopen() {
  if (socket) hangUp();
  connect();
}

function lost() {
  hangUp();
  banner ??= setTimeout(() => report({ socketDown: true }), BANNER_AFTER);
  // Spread out, so that a room full of phones does not come back in one instant.
  retry = setTimeout(connect, Math.min(4_000, 250 * 2 ** failures++) * (0.5 + Math.random()));
}

function receive(message) {
  clearTimeout(silence);
  if (message.topics) greeted(message);
  if (message.now) {
    setServerTime(message.now, pingedAt ? performance.now() - pingedAt : 0);
    pingedAt = null;
  }
  if (holders.has(message.topic) && message.version >= (versions.get(message.topic) ?? 0)) {
    versions.set(message.topic, message.version);
    const holder = holders.get(message.topic);
    liveHtml.set(holder, message.html);
    htmx.swap(holder, message.html, { swapStyle: "morph:innerHTML", settleDelay: 0 }, { contextElement: holder });
    holder.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
    document.body.toggleAttribute("data-connected", versions.size === holders.size);
  }
}

const isClock = (topic) => topic.startsWith("clock:");

// A tablet goes from one event's clock to the next with no reloading.
function followClock(topic) {
  const before = [...holders.keys()].find(isClock);
  if (!topic || !before || topic === before) return;
  holders.set(topic, holders.get(before)).get(topic).dataset.topic = topic;
  holders.delete(before);
  versions.delete(before);
}

function greeted({ topics, may = [] }) {
  followClock(topics.find(isClock));
  const isSame = (one, other) => `${[...one].sort()}` === `${[...other].sort()}`;
  if (!isSame(topics, holders.keys()) || !isSame(may, document.body.dataset.may?.split(" ") ?? may)) reload();
  clearTimeout(banner);
  banner = null;
  failures = 0;
  report({ socketDown: false });
}

function ping() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  pingedAt = performance.now();
  socket.send("ping");
  expectAnswer(ANSWER_WITHIN);
}

function wake() {
  if (document.hidden) return;
  if (socket) ping();
  else connect();
}

// A tablet that waits to be paired loads this, and has no socket.
if (path) {
  connect();
  setInterval(ping, PING_EVERY);
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("live:replaced", reopen);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
}
