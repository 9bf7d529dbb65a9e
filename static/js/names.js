// The names that a search box has taken. Each is stored from Enter until it is entered or dismissed, and is sent in
// its turn. Unlike taps, no name depends on the one before, so one that is held lets the others by.
//
// A name has:
//   name, venue, place  what was typed, and the page that shows it; `list` too, if that page has several
//   lookUp, shown       the search that says what it means, and what the page had promised
//   request, key        what is sent; `tried` once that may have reached the server
//   paidBy              the method that was chosen as it was typed, if not cash
//   held                while it needs a person: `why`, and perhaps the search's `choices` or the server's `question`

import { parse, pause, read } from "./fragments.js";
import { withMethod } from "./paid-by.js";
import { newKey, post } from "./queue.js";
import { isSame, plainChoice, requestOf, whyNot } from "./results.js";

const STORE = "floorcall-names";
const SENT_UNASKED_FOR = 15 * 60_000;
const KEPT_FOR = 7 * 24 * 60 * 60_000;
const REFUSED = 409;
const LEFT_BY_ANOTHER_TAB_AFTER = 10_000;
const { venue } = document.body.dataset;
let sending = false;

export const news = new EventTarget();
export let stalled = false;

// Read afresh each time, because another tab may have sent or added a name.
const stored = () => JSON.parse(localStorage.getItem(STORE) ?? "[]").filter((one) => Date.now() - one.at < KEPT_FOR);
const announce = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

export const names = () => stored().filter((one) => one.place === location.pathname);
export const leftElsewhere = () => stored().filter((one) => one.venue === venue && one.place !== location.pathname);
export const current = (id) => names().find((one) => one.id === id);

function store(all) {
  localStorage.setItem(STORE, JSON.stringify(all));
  announce("changed");
}

export const update = (id, changes) => store(stored().map((one) => (one.id === id ? { ...one, ...changes } : one)));
export const remove = (id) => store(stored().filter((one) => one.id !== id));

/** Returns the new name's id. Typing a name that is held is a second try at it. */
export function add(values, typed = values.name) {
  if (values.request && names().some((one) => !one.held && isSame(one.request, values.request))) return null;
  const held = names().filter((one) => one.held && !one.tried && one.list === values.list);
  const again = held.find((one) => one.name.toLowerCase() === typed.toLowerCase());
  const added = { ...values, id: newKey(), key: newKey(), venue, place: location.pathname, at: Date.now() };
  store([...stored().filter((one) => one.id !== again?.id), added]);
  sendAll();
  return added.id;
}

/** Sends a held name again, perhaps as a different request. A request of unknown fate keeps its key. */
export function resume(id, request) {
  const one = current(id);
  if (!one?.held) return;
  const afresh = { key: newKey(), shown: null, request: request ?? (one.lookUp ? null : one.request) };
  update(id, { ...(one.tried ? {} : afresh), held: null, asked: one.held.question, at: Date.now() });
  sendAll();
}

function hold(id, held, more = {}) {
  update(id, { held, ...more });
  announce("held", current(id));
}

async function lookUp(one) {
  const html = await read(one.lookUp);
  const now = current(one.id);
  if (html === null || !now || now.request || now.held) return html !== null;
  const results = parse(html);
  const choice = plainChoice(results);
  if (!choice) hold(one.id, { why: whyNot(results), choices: html });
  else if (one.shown && !isSame(one.shown, requestOf(choice))) hold(one.id, { why: "This has just changed. Look again.", choices: html });
  else update(one.id, { request: requestOf(choice) });
  return true;
}

async function send(one) {
  update(one.id, { tried: true });
  const answer = await post({ ...one.request, body: withMethod(one.request.body, one.paidBy), key: one.key, after: "" });
  if (!answer || current(one.id)?.key !== one.key) return Boolean(answer);
  if (answer.ok) {
    remove(one.id);
    announce("entered", answer);
  } else {
    const refused = answer.status === REFUSED;
    // An answer to a question that is itself refused, such as an unknown host, leaves the question open.
    const question = answer.sheet ?? (refused ? one.asked : null);
    hold(one.id, { why: answer.message, rule: answer.rule, question, asks: Boolean(answer.sheet) }, { tried: !refused });
  }
  return true;
}

async function sendAll() {
  if (sending) return;
  sending = true;
  for (let one; (one = names().find(({ held }) => !held)); ) {
    stalled = !(await (one.request ? send(one) : lookUp(one)));
    announce("changed");
    if (stalled) await pause();
  }
  sending = stalled = false;
}

// Whoever typed these has long since moved on, so they wait to be asked.
for (const one of names().filter(({ held, at }) => !held && Date.now() - at > SENT_UNASKED_FOR)) {
  const fate = one.tried ? "no answer had come" : "it had not been sent";
  update(one.id, { held: { why: `This was typed a while ago, and ${fate} when the page was closed.` } });
}

addEventListener("storage", ({ key }) => key === STORE && announce("changed"));
addEventListener("beforeunload", (event) => stalled && names().some(({ held }) => !held) && event.preventDefault());
setInterval(() => names().some(({ held, at }) => !held && Date.now() - at > LEFT_BY_ANOTHER_TAB_AFTER) && sendAll(), 2_000);
sendAll();
