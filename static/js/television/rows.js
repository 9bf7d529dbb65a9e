// For `data-rows`: a list whose rows are of one height. Few rows are as large as their box allows, and many are paged.
// All of them wait in a <template>, and only one page is in the document, so thousands cost no more than a dozen.

import { tick } from "../clock.js";
import { pageCount, pageOf, write } from "./pages.js";

const CHARACTER = 0.34; // its width, as a part of a row's height
const GAP = 4; // rems between columns
const MOST_COLUMNS = 5;
const LETTERS = 3;
const drawn = new WeakMap(); // by box, its page's first row

function arrange(count, { width, height }, { across, least, most, gap }) {
  const widest = (columns) => (width - gap * (columns - 1)) / columns / across;
  const sized = (columns, pages) => {
    const down = Math.max(1, Math.ceil(count / pages / columns));
    return { columns, down, row: Math.min(most, height / down, widest(columns)) };
  };
  const choices = Array.from({ length: MOST_COLUMNS }, (_, index) => index + 1);
  const fitting = choices.filter((columns) => columns === 1 || widest(columns) >= least);
  const capacity = fitting.length * Math.max(1, Math.floor(height / least));
  const pages = Math.max(1, Math.ceil(count / capacity));
  // Another column has to earn its place with clearly larger type.
  const isBetter = (next, best) => next.row > best.row * 1.15 || (best.row < least && next.row > best.row);
  const best = fitting
    .map((columns) => sized(columns, pages))
    .reduce((one, next) => (isBetter(next, one) ? next : one));
  // In a box that is too narrow, names are cut short and the type stays readable.
  const row = Math.max(best.row, Math.min(least, height / best.down));
  return { ...best, row, pitch: Math.min(height / best.down, row * 1.3) };
}

function letters(row) {
  const [word] = row.firstElementChild.textContent.split(/[\s.]/);
  return [...word].slice(0, LETTERS).join("");
}

function fill(list, rows) {
  list.textContent = "";
  list.append(...rows.map((row) => document.importNode(row, true)));
  tick();
}

function repeatHeads(heads, columns) {
  while (heads.children.length > columns + 1) heads.lastElementChild.remove();
  while (heads.children.length < columns + 1) heads.append(document.importNode(heads.firstElementChild.content, true));
}

export function turnRows(box, rem) {
  const [all, list] = [box.firstElementChild.content.children, box.querySelector("ol")];
  const [least, most] = box.dataset.heights.split(" ").map((rems) => rems * rem);
  const needs = { across: box.dataset.room * CHARACTER, least, most, gap: GAP * rem };
  const { columns, down, row, pitch } = arrange(all.length, list.getBoundingClientRect(), needs);
  const sizes = {
    columns,
    down,
    row: `${row.toFixed(2)}px`,
    pitch: `${Math.floor(pitch * 100) / 100}px`,
    gap: `${GAP}rem`,
  };
  for (const [name, size] of Object.entries(sizes)) box.style.setProperty(`--${name}`, size);
  for (const heads of box.querySelectorAll("[data-heads]")) repeatHeads(heads, columns);

  const pages = Math.max(1, Math.ceil(all.length / (columns * down)));
  const page = pageOf(box, pages);
  const first = page * columns * down;
  const length = Math.min(columns * down, all.length - first);
  if (drawn.get(box) !== all[first] || list.children.length !== length) {
    drawn.set(box, all[first]);
    fill(
      list,
      Array.from({ length }, (_, index) => all[first + index]),
    );
  }
  write(box.querySelector("[data-page-count]"), pageCount(page, pages));
  const ends = pages > 1 ? [list.firstElementChild, list.lastElementChild].map(letters) : [];
  write(box.querySelector("[data-letters]"), [...new Set(ends)].join(" – "));
}
