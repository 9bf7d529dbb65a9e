// Shows a rotation's slides in turn. The turn comes from the server's time, so two screens that are set alike agree.
// Slides that are not on show stay in the page, and their clocks go on ticking.

import { now } from "../time.js";
import { layOut } from "./layout.js";
import { timeToRead } from "./pages.js";

const CLOCK_HOLDS = 15_000; // after a new level, a pause or a start
const LAST_SECONDS = 10_000; // of a level, for which its clock comes forward

const readings = new WeakMap(); // each clock's last state and stage, by tile
let turn = { of: "", id: "", began: 0, ends: 0 };
let held = { id: "", began: 0, ends: 0 };

const hasClock = (slide) => slide.matches("[data-has-clock]");
const isPaused = (slide) => hasClock(slide) && Boolean(slide.querySelector('[data-state="paused"]'));
const isFilled = (slide) =>
  [...slide.querySelectorAll("[data-topic]")].some((holder) => holder.querySelector(".display"));
const isOn = ({ began, ends }) => began <= now() && now() < ends;

function show(slides, id) {
  for (const slide of slides) if (slide.hidden === (slide.id === id)) slide.hidden = slide.id !== id;
}

// A list's pages can only be counted while it is laid out. Nothing is painted before the right slide is back.
// The lists beside a clock do not lengthen its turn: they carry on at the next.
function lengthOf(slide, slides) {
  const asked = slide.dataset.seconds * 1000;
  if (hasClock(slide)) return asked;
  show(slides, slide.id);
  layOut();
  return Math.max(asked, timeToRead(slide));
}

// While a clock is paused, it comes back after each of the other slides.
function inOrder(slides) {
  const paused = slides.filter(isPaused);
  const others = slides.filter((slide) => !paused.includes(slide));
  return paused.length && others.length ? others.flatMap((slide) => [...paused, slide]) : slides;
}

function turnNow(slides) {
  const lengths = new Map(slides.map((slide) => [slide, lengthOf(slide, slides)]));
  const order = inOrder(slides);
  const moment = now();
  let began = moment - (moment % order.reduce((sum, slide) => sum + lengths.get(slide), 0));
  for (const slide of order) {
    const ends = began + lengths.get(slide);
    if (moment < ends) return { id: slide.id, began, ends };
    began = ends;
  }
}

function rotate() {
  const slides = [...document.querySelectorAll(".slide[data-seconds]")];
  if (slides.length < 2) return;
  const before = slides.find((slide) => !slide.hidden);
  const of = slides.map((slide) => [slide.id, slide.dataset.seconds, isPaused(slide), isFilled(slide)]).join();
  const isNewTurn = of !== turn.of || !isOn(turn);
  if (isNewTurn) turn = Object.assign(turnNow(slides), { of });
  const slide = (isOn(held) && document.getElementById(held.id)) || document.getElementById(turn.id);
  show(slides, slide.id);
  if (!hasClock(slide)) slide.dataset.shownAt = turn.began;
  if (isNewTurn || slide !== before) layOut();
}

document.addEventListener("clock:read", ({ target, detail: { state, stage, left } }) => {
  const slide = target.matches(".tile") && target.closest("[data-has-clock]");
  if (!slide) return;
  const [before, reading] = [readings.get(target), `${state} ${stage.index}`];
  readings.set(target, reading);
  const isNearlyUp = state === "running" && left > 0 && left <= LAST_SECONDS;
  if (!isNearlyUp && (!before || before === reading)) return;
  held = { id: slide.id, began: now(), ends: now() + CLOCK_HOLDS };
});

setInterval(rotate, 200);
document.addEventListener("live:changed", rotate);
