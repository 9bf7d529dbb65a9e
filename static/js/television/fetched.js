// Parts that no topic can carry, because they depend on who asks or cost too much to follow.
// `data-fetch` is the address, and `data-every` the seconds after which it is asked again.

import { read } from "../fragments.js";
import { redraw, redrawn } from "./redraw.js";

const RETRY_AFTER = 3_000;
const FAILED = [500, 502, 503, 504];
const REFUSED = [400, 403, 404, 429];
const answers = new Map(); // by address
const shown = new WeakMap(); // by holder

const holders = () => [...document.querySelectorAll("[data-fetch]")];

async function ask(holder, answer) {
  answer.dueAt = Infinity;
  const { fetch: address, every } = holder.dataset;
  const html = await read(address, [...FAILED, ...REFUSED]);
  answer.dueAt = performance.now() + (html === null ? RETRY_AFTER : every * 1000);
  if (html !== null && (!answer.part || answer.part.html !== html)) answer.part = { html };
  if (fill()) redrawn();
}

function fill() {
  const behind = holders().filter((holder) => {
    const { part } = answers.get(holder.dataset.fetch) || {};
    if (!part || (shown.get(holder) === part && (holder.firstChild || !part.html))) return false;
    shown.set(holder, part);
    redraw(holder, part.html);
    return true;
  });
  return behind.length > 0;
}

function refresh() {
  const wanted = new Map(holders().map((holder) => [holder.dataset.fetch, holder]));
  for (const address of answers.keys()) if (!wanted.has(address)) answers.delete(address);
  for (const [address, holder] of wanted) {
    if (!answers.has(address)) answers.set(address, { dueAt: 0 });
    if (answers.get(address).dueAt <= performance.now()) ask(holder, answers.get(address));
  }
  fill();
}

refresh();
setInterval(refresh, 1_000);
document.addEventListener("live:changed", refresh);
