// Parts that no topic can carry, because they depend on who asks or cost too much to follow.
// `data-fetch` is the address, and `data-every` the seconds after which it is asked again. It is also asked at once
// when its parent's `data-as-of` changes, and has the class `behind` until that answer has come.
// A page that already has the first answer gives it in a `template[data-answers]`.

import { read } from "../fragments.js";
import { redraw, redrawn } from "./redraw.js";

const RETRY_AFTER = 3_000;
const FAILED = [500, 502, 503, 504];
const REFUSED = [400, 403, 404, 429];
const answers = new Map(); // by address
const shown = new WeakMap(); // by holder

const holders = () => [...document.querySelectorAll("[data-fetch]")];
const asOf = (holder) => holder.parentElement.dataset.asOf;

function firstAnswer(address) {
  const given = [...document.querySelectorAll("template[data-answers]")].find((one) => one.dataset.answers === address);
  return { dueAt: 0, part: given && { html: given.innerHTML } };
}

function isDue(holder, { dueAt, askedAsOf }) {
  return dueAt <= performance.now() || (dueAt !== Infinity && askedAsOf !== asOf(holder));
}

async function ask(holder, answer) {
  Object.assign(answer, { dueAt: Infinity, askedAsOf: asOf(holder) });
  const { fetch: address, every } = holder.dataset;
  const html = await read(address, [...FAILED, ...REFUSED]);
  answer.dueAt = performance.now() + (html === null ? RETRY_AFTER : every * 1000);
  if (html !== null) answer.asOf = answer.askedAsOf;
  if (html !== null && (!answer.part || answer.part.html !== html)) answer.part = { html };
  if (fill()) redrawn();
}

function fill() {
  const filled = holders().filter((holder) => {
    const { part, asOf: answeredAsOf } = answers.get(holder.dataset.fetch) || {};
    holder.classList.toggle("behind", answeredAsOf !== asOf(holder));
    if (!part || (shown.get(holder) === part && (holder.firstChild || !part.html))) return false;
    shown.set(holder, part);
    redraw(holder, part.html);
    return true;
  });
  return filled.length > 0;
}

function refresh() {
  const wanted = new Map(holders().map((holder) => [holder.dataset.fetch, holder]));
  for (const address of answers.keys()) if (!wanted.has(address)) answers.delete(address);
  for (const [address, holder] of wanted) {
    if (!answers.has(address)) answers.set(address, firstAnswer(address));
    if (isDue(holder, answers.get(address))) ask(holder, answers.get(address));
  }
  fill();
}

refresh();
setInterval(refresh, 1_000);
document.addEventListener("live:changed", refresh);
