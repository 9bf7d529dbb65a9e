// A search box, marked `data-find`, in a `data-search` with its hint and its results.
// Enter acts on the row that the arrow keys have picked, or on the one that the name plainly chooses.
// A box that is marked `data-enters` hands the name on at once, and is free for the next.

import { pause, read } from "./fragments.js";
import { askAtOnce, idOf } from "./name-cards.js";
import { add, current, news, remove } from "./names.js";
import { choose, chosenBy } from "./paid-by.js";
import { mainAction, plainChoice, requestOf, searchUrl, whyNot } from "./results.js";
import { sheet } from "./sheets.js";

const WHILE_TYPING = 80;
let picked, shownFor, openWhenShown, timer, lastChange;
let searches = 0;
let shown = 0;

const part = (selector) => (document.querySelector("dialog[open] [data-search]") ?? document.querySelector("main [data-search]"))?.querySelector(selector) ?? null;
const box = () => part("[data-find]");
const found = () => part("[data-found]");
const typed = () => box().value.trim().split(/\s+/).join(" ");
const isFresh = () => shownFor === typed();
const listName = () => (sheet.contains(box()) ? sheet.querySelector("h2").textContent : "");
const actionOf = (row) => mainAction(row) ?? row?.querySelector("[data-sheet]");
const rowOf = (button) => button.closest("[data-name]");

function enterAction() {
  if (picked?.row.isConnected && picked.row.id === picked.id) return actionOf(picked.row);
  return typed() && isFresh() ? plainChoice(found()) : null;
}

function showWhatEnterDoes() {
  if (!box()) return;
  const action = enterAction();
  for (const old of document.querySelectorAll(".on-enter")) old.classList.remove("on-enter");
  found().toggleAttribute("data-stale", !isFresh());
  const hint = part("[data-hint]");
  let words = hint.dataset.hint;
  if (action) {
    const row = rowOf(action);
    for (const marked of [row, action]) marked.classList.add("on-enter");
    const who = [row.dataset.name, row.dataset.new].filter(Boolean).join(", ");
    words = action.dataset.sheet ? `Enter opens ${who}.` : `Enter is for ${who}: ${action.textContent.trim()}.`;
  } else if (typed() && isFresh()) words = `Enter chooses nobody. ${whyNot(found())}`;
  if (hint.textContent !== words) hint.textContent = words;
}

async function search() {
  clearTimeout(timer);
  if (!box()) return;
  const [mine, name, place] = [++searches, typed(), found()];
  const html = await read(searchUrl(box(), name));
  if (html === null) return pause().then(() => mine === searches && search());
  if (mine < shown || place !== found() || name !== typed()) return;
  [shown, shownFor] = [mine, name];
  htmx.swap(place, html, { swapStyle: "morph:innerHTML", settleDelay: 0 }, { contextElement: place });
  showWhatEnterDoes();
  if (openWhenShown) enterAction()?.click();
  openWhenShown = false;
}

function textChanged() {
  picked = openWhenShown = null;
  showWhatEnterDoes();
  clearTimeout(timer);
  timer = setTimeout(search, WHILE_TYPING);
}

function setText(text) {
  box().value = text;
  textChanged();
}

function pick(step) {
  const held = typed() ? [] : document.querySelectorAll("[data-names] [data-name]");
  const rows = [...held, ...found().querySelectorAll(isFresh() ? "[data-name]" : "[data-name]:not([data-new])")];
  const row = rows[Math.min(rows.findIndex((one) => one === picked?.row) + step, rows.length - 1)];
  picked = row && { row, id: row.id };
  row?.scrollIntoView({ block: "nearest" });
  showWhatEnterDoes();
}

function take(values) {
  const id = add({ ...values, list: listName(), paidBy: chosenBy(box()) }, typed() || values.name);
  choose("");
  askAtOnce(sheet.open ? null : id);
  setText("");
}

function enter() {
  const action = enterAction();
  const enters = box().matches("[data-enters]");
  if (enters && !(action && rowOf(action) === picked?.row)) {
    // Looked up again in its turn, because the names ahead of it may change what it means.
    if (typed()) take({ name: typed(), lookUp: searchUrl(box(), typed()), shown: action && requestOf(action) });
    return;
  }
  if (action?.dataset.tap && !idOf(action)) return take({ name: rowOf(action).dataset.name, request: requestOf(action) });
  openWhenShown = !action && !isFresh();
  box().select(); // so that the next name replaces this one
  action?.click();
}

document.addEventListener("input", ({ target }) => {
  if (target !== box()) return;
  askAtOnce(null);
  textChanged();
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing || !box()) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.target === box() && (step || event.key === "Enter")) {
    event.preventDefault();
    if (step) pick(step);
    else if (!event.repeat) enter();
  }
  // Somebody who is typing the next name has not seen the question, so their keys go on into the box.
  const isQuestion = sheet.contains(event.target) && !sheet.matches(":modal") && !event.target.matches("input, select, textarea");
  if (isQuestion && /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) box().focus();
  if (isQuestion && event.key === "Enter" && event.repeat) event.preventDefault();
});

const focusBox = () => matchMedia("(hover: hover)").matches && box()?.focus();

// A click on Card leaves the desk free to go on typing. The arrow keys make a click too, with no `detail`.
document.addEventListener("click", ({ target, detail }) => detail && target.closest("[data-search] [data-paid-by]") && setTimeout(focusBox));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.closest("[data-search] [data-paid-by]")) return;
  box().focus();
  if (typed()) enter();
});

document.addEventListener("tap:asked", (event) => {
  if (found()?.contains(event.target)) {
    event.preventDefault();
    const values = { name: rowOf(event.target).dataset.name, request: event.detail };
    if (!sheet.contains(box())) take(values);
    else {
      const [name, list] = [typed(), listName()];
      sheet.close();
      askAtOnce(add({ ...values, list }, name));
    }
  }
  if (event.defaultPrevented) focusBox();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-retype], [data-dismiss], [data-again]")) return;
  if (target.matches("[data-retype]") && box()) {
    const { id, name } = current(idOf(target));
    if (typed()) add({ name: typed(), list: "", lookUp: searchUrl(box(), typed()), held: { why: "This was in the box, and Enter had not been pressed." } });
    remove(id);
    setText(name);
  }
  focusBox();
});

document.addEventListener("live:changed", () => {
  const change = document.querySelector("[data-last-change]")?.dataset.lastChange;
  if (change !== lastChange && found()?.firstElementChild) search();
  lastChange = change;
});

// Until a later day opens, its players' bags are corrected in an earlier day's log, which `data-last-change` misses.
document.addEventListener("tap:done", () => document.querySelector("#later-day") && found()?.firstElementChild && search());

news.addEventListener("entered", search);
news.addEventListener("changed", showWhatEnterDoes);
sheet.addEventListener("sheet:shown", () => {
  if (!sheet.contains(box())) return;
  shownFor = picked = null;
  showWhatEnterDoes();
});

// The page may have a box of its own behind the sheet's.
sheet.addEventListener("close", () => !sheet.open && sheet.querySelector("[data-search]") && box() && textChanged());

// Typing may have begun before this script had loaded.
if (box()?.value) textChanged();
else shownFor = "";
showWhatEnterDoes();
