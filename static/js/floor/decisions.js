// Keeps the floor's decisions in view. On a phone they are docked under the names, with a handle if they overflow.
// On a wide screen the handle shows when they have been scrolled away.

const SETTLING = 400; // a button that has just come under a finger was not the one that it meant
const DONE = "floorcall-read-out";
const { body } = document;
const find = (selector) => document.querySelector(selector);
const isDocked = () => getComputedStyle(find("#dock")).position === "fixed";
let tops = null; // of the cards on show, by id
let newest, undoes;
const stageNow = () => find("#start, #clock, #finished, #bagged, #cancelled")?.id;
let stage = stageNow();

const cards = () => [...find("#decisions").children].filter((card) => card.offsetHeight > 1);

function settle(element) {
  element.animate({ opacity: [0.4, 1] }, SETTLING);
  for (const control of element.querySelectorAll("button, a")) control.animate({ pointerEvents: ["none", "none"] }, SETTLING);
}

function measureRoom() {
  const last = find("#roster") ?? find("#clock, #start");
  body.style.setProperty("--names-end", `${last ? Math.ceil(last.getBoundingClientRect().bottom + scrollY) : 0}px`);
}

function showHandle(shown) {
  const [handle, list] = [find("#all-decisions"), find("#decisions")];
  const isAway = (card) => card.getBoundingClientRect().top < 0 || card.getBoundingClientRect().top > innerHeight - 40;
  const away = isDocked() ? [] : shown.filter(isAway);
  const named = away.find((card) => card.id === newest) ?? away[0];
  const isOpen = body.hasAttribute("data-all-decisions");
  let words = isOpen ? "Show the players" : shown.length > 1 ? `Show all ${shown.length}` : "Show all of it";
  if (named) words = (named.querySelector("h2") ?? { textContent: "See the decisions" }).textContent + (away.length > 1 ? `, and ${away.length - 1} more` : "");
  if (handle.textContent !== words) handle.textContent = words;
  const overflows = list.scrollHeight > list.clientHeight + handle.offsetHeight + 1;
  body.toggleAttribute("data-handle", isDocked() ? isOpen || overflows : Boolean(named));
  handle.dataset.card = named?.id ?? "";
}

/** `scrolled` says that the reader has moved the cards, and not the server. */
function refresh({ scrolled = false } = {}) {
  document.getElementById(sessionStorage.getItem(DONE))?.toggleAttribute("data-done", true);
  const shown = cards();
  body.toggleAttribute("data-deciding", shown.length > 0);
  if (!shown.length) body.removeAttribute("data-all-decisions");
  measureRoom();
  showHandle(shown);
  const fresh = tops && shown.find((card) => !tops.has(card.id));
  if (fresh) {
    newest = fresh.id;
    if (isDocked()) find("#decisions").scrollTop = fresh.offsetTop - shown[0].offsetTop;
    showHandle(shown);
  }
  body.style.setProperty("--dock", `${isDocked() ? find("#dock").offsetHeight : 0}px`);
  const now = new Map(shown.map((card) => [card.id, Math.round(card.getBoundingClientRect().top)]));
  if (tops && !scrolled) shown.filter((card) => tops.get(card.id) !== now.get(card.id)).forEach(settle);
  tops = now;
  const undo = find("#last-change button")?.dataset.values;
  if (undoes && undo && undo !== undoes) settle(find("#last-change p"));
  undoes = undo;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-read-out]")) sessionStorage.setItem(DONE, target.closest(".decision").id);
  else if (target.id !== "all-decisions") return;
  else if (isDocked()) body.toggleAttribute("data-all-decisions");
  else (document.getElementById(target.dataset.card) ?? find("#decisions")).scrollIntoView({ block: "center" });
  refresh({ scrolled: true });
});

// Starting, finishing and reopening each put what comes next at the top, wherever the page had been scrolled to.
function followStage() {
  if (stage !== stageNow()) scrollTo(0, 0);
  stage = stageNow();
}

document.addEventListener("live:changed", followStage);
document.addEventListener("live:changed", () => refresh());
document.addEventListener("scroll", () => refresh({ scrolled: true }), { capture: true, passive: true });
addEventListener("resize", () => refresh({ scrolled: true }));
setInterval(refresh, 1_000); // some come and go with the time alone
refresh();
