// Fits what is shown to the room that it has: the size of a rem, lines that shrink, and lists that page by themselves.

import { turnColumns } from "./pages.js";
import { fitPanels } from "./panels.js";
import { turnRows } from "./rows.js";

const [LONG_SIDE, SHORT_SIDE] = [1600 / 9, 100]; // of the stage, in rems, at the least

const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);

// Banners take their room from the stage, and all that is on it shrinks as one.
function scale() {
  const { width, height } = document.querySelector("#stage").getBoundingClientRect();
  const [across, down] = matchMedia("(orientation: portrait)").matches
    ? [SHORT_SIDE, LONG_SIDE]
    : [LONG_SIDE, SHORT_SIDE];
  const rem = Math.min(width / across, height / down);
  document.documentElement.style.fontSize = `${rem}px`;
  return rem;
}

// `data-height` is the rems that a box's contents need. They are sized in `--unit`, which is less if the box is lower.
function fitHeights(rem) {
  for (const box of visible("[data-height]")) {
    box.style.setProperty("--unit", `${Math.min(rem, box.clientHeight / box.dataset.height)}px`);
  }
}

function fitLines() {
  const fits = visible("[data-fit]").map((line) => {
    const natural = line.firstElementChild.getBoundingClientRect().width / (line.style.getPropertyValue("--fit") || 1);
    return [line, natural && Math.min(1, Math.floor((50 * line.clientWidth) / natural - 0.5) / 50)];
  });
  for (const [line, fit] of fits) if (fit > 0) line.style.setProperty("--fit", fit);
}

// It is run often. While nothing changes it sets only the values that stand, which costs the browser no layout.
export function layOut() {
  const rem = scale();
  fitHeights(rem);
  visible(".panels").forEach(fitPanels);
  visible("[data-pages]").forEach(turnColumns);
  visible("[data-rows]").forEach((box) => turnRows(box, rem));
  fitLines();
}

layOut();
setInterval(layOut, 250);
addEventListener("resize", layOut);
document.addEventListener("live:changed", layOut);
