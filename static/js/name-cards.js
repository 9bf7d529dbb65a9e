// Lists the names that are not yet entered, each with why, and with the buttons that finish it.

import { parse } from "./fragments.js";
import { hideToast, showToast, wordsOf } from "./messages.js";
import { current, names, news, remove, resume, stalled } from "./names.js";
import { sheet, sheetBody, showSheet } from "./sheets.js";

const QUICK = 300; // a name that is entered within this needs no card
const MOST_CHOICES = 5;
const MOST_DONE = 6;
const DONE_SHOWN_FOR = 30_000;
const cards = new Map();
let lastDone, asking, mayAsk, drawing;

const copy = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const holder = () => (sheet.open && sheetBody.querySelector("[data-names]")) || document.querySelector("main [data-names]");

export const idOf = (element) => element.closest("[data-name-id]")?.dataset.nameId;

/** Only the name typed last may open its question. Pass nothing once the typist has gone on to another. */
export const askAtOnce = (id) => (mayAsk = id);

function choices(html) {
  const rows = [...parse(html).querySelectorAll("li[data-name]")];
  const kept = rows.filter((row, index) => index < MOST_CHOICES || row.matches("[data-new]"));
  for (const row of kept) for (const name of ["id", "data-chosen"]) row.removeAttribute(name);
  return kept;
}

function question({ name, held, request }) {
  const form = parse(held.question).querySelector("form");
  const sent = new URLSearchParams(request.body);
  for (const field of form.querySelectorAll("input:not([type])")) field.value = sent.get(field.name) ?? field.value;
  form.querySelector("button[autofocus]")?.toggleAttribute("data-first");
  for (const field of form.querySelectorAll("[autofocus]")) field.removeAttribute("autofocus");
  if (form.querySelector("[data-first]")) form.dataset.name = name;
  return form;
}

function cardFor(one) {
  const { held } = one;
  const card = copy(held ? "name-held" : stalled ? "name-stalled" : "name-sending");
  card.dataset.nameId = one.id;
  card.querySelector("h3 b").textContent = one.name;
  if (one.list) card.querySelector("h3 b").after(Object.assign(copy("name-list"), { textContent: one.list }));
  if (!held) return card;
  card.querySelector("h3 .tag").textContent = one.tried ? "Not confirmed" : "Not done";
  card.querySelector("[role=alert]").append(...wordsOf({ message: held.why, rule: held.rule }));
  const rows = held.choices ? choices(held.choices) : [];
  card.querySelector("ul").append(...rows);
  if (held.question && one.id !== asking) card.querySelector("ul").after(question(one));
  if (held.question || rows.length) card.querySelector("[data-again]").remove();
  if (one.tried || one.list) card.querySelector("[data-retype]").remove();
  return card;
}

// A card is replaced only when it changes, because somebody may be typing in it.
function draw() {
  const all = names();
  if (asking && !all.some((one) => one.id === asking && one.held)) closeQuestion();
  const due = all.filter((one) => one.held || cards.has(one.id) || Date.now() - one.at >= QUICK);
  clearTimeout(drawing);
  if (due.length < all.length) drawing = setTimeout(draw, QUICK);
  for (const [id, { card }] of cards) {
    if (due.some((one) => one.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const one of due) {
    const look = JSON.stringify([one.held ?? stalled, one.id === asking]);
    const old = cards.get(one.id);
    const card = old?.look === look ? old.card : cardFor(one);
    if (old && old.card !== card) old.card.replaceWith(card);
    if (card.parentNode !== holder()) holder().append(card);
    cards.set(one.id, { card, look });
  }
}

function closeQuestion() {
  if (sheet.open && idOf(sheetBody.firstElementChild ?? sheet) === asking) sheet.close();
  asking = null;
}

news.addEventListener("held", ({ detail: one }) => {
  const { why, rule, asks, choices } = one.held;
  if (asks && one.id === mayAsk && !sheet.open) {
    showSheet(one.held.question, { modal: false });
    for (const part of sheetBody.children) part.dataset.nameId = asking = one.id;
  } else if (!asks && !choices && !sheet.open) showToast({ ok: false, message: why, rule });
  draw();
});

// The toast has room for one name, and each player needs to be told their seat.
news.addEventListener("entered", ({ detail: answer }) => {
  const tell = ({ message }) => {
    const line = Object.assign(copy("name-entered"), { textContent: message });
    holder().append(line);
    [...holder().querySelectorAll(".entered")].slice(0, -MOST_DONE).forEach((old) => old.remove());
    setTimeout(() => line.remove(), DONE_SHOWN_FOR);
  };
  const covered = sheetBody.contains(holder()); // the toast is behind the sheet
  if (lastDone && Date.now() - lastDone.at < 5_000) tell(lastDone);
  if (covered) tell(answer);
  lastDone = covered ? null : { ...answer, at: Date.now() };
  showToast(answer);
});

document.addEventListener("tap:asked", (event) => {
  const id = idOf(event.target);
  if (!id) return;
  event.preventDefault();
  resume(id, event.detail);
});

document.addEventListener("click", ({ target }) => {
  const id = idOf(target);
  const one = id && current(id);
  if (one && target.closest("[data-again]")) resume(id);
  if (!one || !target.closest("[data-dismiss], [data-close]")) return;
  remove(id);
  if (one.tried) showToast({ ok: false, message: `${one.name} may have been entered all the same. Search for the name to see.` });
  else hideToast();
});

function sheetChanged() {
  if (!sheet.open || idOf(sheetBody.firstElementChild ?? sheet) !== asking) asking = null;
  draw();
}

news.addEventListener("changed", draw);
sheet.addEventListener("close", sheetChanged);
sheet.addEventListener("sheet:shown", sheetChanged);
draw();
