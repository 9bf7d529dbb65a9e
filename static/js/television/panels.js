// Fits a column of panels into its height. Lists give up rows first, and then the type shrinks a little. If that is
// not enough, the panels at the top stay, and the rest take turns in the room under them.

import { pageOf } from "./pages.js";

const SMALLEST = 0.82;
const turnsIn = new WeakMap(); // by column

const total = (heights) => heights.reduce((sum, one) => sum + one, 0);

// With each list at its shortest, or whole.
function measure(column, panels, mode) {
  column.dataset.measuring = mode;
  const heights = panels.map((panel) => panel.getBoundingClientRect().height);
  delete column.dataset.measuring;
  return heights;
}

// The indexes of the panels that are shown in each turn.
function turnsOf(heights, room) {
  let staying = heights.length;
  while (staying && total(heights.slice(0, staying)) + Math.max(0, ...heights.slice(staying)) > room) staying -= 1;
  const indexes = heights.map((_, index) => index);
  const turns = [indexes.slice(0, staying)];
  for (const index of indexes.slice(staying)) {
    const turn = turns[turns.length - 1];
    const isFull = total([...turn, index].map((one) => heights[one])) > room;
    if (isFull && turn.length > staying) turns.push([...indexes.slice(0, staying), index]);
    else turn.push(index);
  }
  return turns;
}

function fit(column, panels) {
  const room = column.clientHeight - 1;
  column.style.setProperty("--scale", 1);
  const natural = measure(column, panels, "least");
  const scale = Math.max(SMALLEST, (0.98 * room) / total(natural));
  column.style.setProperty("--scale", Math.min(1, scale, room / Math.max(...natural)));
  const [least, most] = [measure(column, panels, "least"), measure(column, panels, "most")];
  turnsIn.set(column, turnsOf(least, room));
  panels.forEach((panel, index) => {
    panel.style.setProperty("--least", `${least[index]}px`);
    panel.style.setProperty("--most", `${Math.ceil(most[index])}px`);
  });
}

export function fitPanels(column) {
  const panels = [...column.children].filter((panel) => !panel.hidden);
  if (!panels.length) return;
  const rows = column.getElementsByTagName("li").length;
  const state = [
    column.clientWidth,
    column.clientHeight,
    rows,
    document.fonts.status,
    panels.map(({ id }) => id),
  ].join();
  if (column.dataset.fitted !== state) {
    fit(column, panels);
    column.dataset.fitted = state; // a redraw takes this away
  }
  const turns = turnsIn.get(column);
  const shown = turns[pageOf(column, turns.length)];
  panels.forEach((panel, index) => panel.classList.toggle("waiting", !shown.includes(index)));
}
