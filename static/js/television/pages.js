// Which page of a list is on show. A page's time runs only while it can be seen, and its place outlasts a redraw. In a
// rotation a slide's turn lasts until a short list has shown every page. A long one carries on at its next turn.

import { now as serverTime } from "../time.js";

const PAGE_FOR = 8_000;
const MOST_PAGES_A_TURN = 6;
const LONGEST_STEP = 1_500; // between two looks at a list that stayed in sight
const HOLDERS = "[data-topic], [data-fetch]";
const LISTS = "[data-pages], [data-rows], .panels";
const places = new Map(); // by the list's name
const counted = new WeakMap(); // each list's pages, when it was last laid out

function nameOf(list) {
  const { topic, fetch } = (list.closest(HOLDERS) || document.body).dataset;
  return [topic || fetch, list.dataset.rows || list.className].join();
}

function placeOf(list) {
  const name = nameOf(list);
  if (!places.has(name)) places.set(name, { page: 0, seenFor: 0, lookedAt: -Infinity });
  return places.get(name);
}

/** Counted from 0. */
export function pageOf(list, pages) {
  counted.set(list, pages);
  const slide = list.closest("[data-shown-at]");
  const isReadInATurn = slide && pages <= MOST_PAGES_A_TURN && !list.closest(".panel"); // which may be off show
  if (isReadInATurn) return Math.floor(Math.max(0, serverTime() - slide.dataset.shownAt) / PAGE_FOR) % pages;
  const [place, now] = [placeOf(list), performance.now()];
  const { left, right } = list.getBoundingClientRect();
  if (pages === 1 || right <= 0 || left >= innerWidth) return place.page % pages;
  if (now - place.lookedAt <= LONGEST_STEP) place.seenFor += now - place.lookedAt;
  place.lookedAt = now;
  if (place.seenFor >= PAGE_FOR) Object.assign(place, { page: (place.page + 1) % pages, seenFor: 0 });
  return Math.min(place.page, pages - 1);
}

/** The milliseconds that a slide, just laid out, needs for its longest list. None, if no list has a second page. */
export function timeToRead(slide) {
  const lists = [...slide.querySelectorAll(LISTS)].filter((one) => one.getClientRects().length);
  const pages = Math.max(1, ...lists.map((list) => counted.get(list) || 1));
  return pages > 1 ? Math.min(pages, MOST_PAGES_A_TURN) * PAGE_FOR : 0;
}

export function write(element, words) {
  if (element && element.textContent !== words) element.textContent = words;
}

export const pageCount = (page, pages) => (pages > 1 ? `Page ${page + 1} of ${pages}` : "");

/** For `data-pages`: a list that flows into columns, of which those that do not fit are the next page. */
export function turnColumns(list) {
  const gap = parseFloat(getComputedStyle(list).columnGap);
  const width = list.getBoundingClientRect().width + gap;
  const pages = Math.max(1, Math.ceil((list.scrollWidth + gap) / width - 0.02));
  const page = pageOf(list, pages);
  list.scrollLeft = page * width;
  const count = list.nextElementSibling;
  if (count && count.matches(".page-count")) write(count, pageCount(page, pages));
}

document.addEventListener("live:changed", () => {
  const present = new Set([...document.querySelectorAll(LISTS)].map(nameOf));
  for (const name of places.keys()) if (!present.has(name)) places.delete(name);
});
