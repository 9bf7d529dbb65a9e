// Fits what is shown to the room that it has: the size of a rem, lines that shrink, and lists that page by themselves.

const PAGE_FOR = 8_000;
const [LONG_SIDE, SHORT_SIDE] = [1600 / 9, 100]; // of the stage, in rems, at the least
const appeared = new WeakMap();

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

function turnPages() {
  for (const list of visible("[data-pages]")) {
    const gap = parseFloat(getComputedStyle(list).columnGap);
    const width = list.getBoundingClientRect().width + gap;
    const pages = Math.max(1, Math.ceil((list.scrollWidth + gap) / width - 0.02));
    if (!appeared.has(list)) appeared.set(list, performance.now());
    const page = Math.floor((performance.now() - appeared.get(list)) / PAGE_FOR) % pages;
    list.scrollLeft = page * width;
    const count = list.nextElementSibling;
    const words = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
    if (count && count.matches(".page-count") && count.textContent !== words) count.textContent = words;
  }
}

function layOut() {
  fitHeights(scale());
  fitLines();
  turnPages();
}

layOut();
setInterval(layOut, 250);
addEventListener("resize", layOut);
document.addEventListener("live:changed", layOut);
