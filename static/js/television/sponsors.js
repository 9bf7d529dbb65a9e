// In a break, a league's standings and the sponsors take turns beside the clock. The pictures are in the page from the
// start of play, so the turns go on with no connection. A turn's time runs only while it can be seen.

import { layOut } from "./layout.js";
import { timeToRead } from "./pages.js";

const SPONSOR_FOR = 10_000;
const STANDINGS_FOR = 16_000; // at the least
const RETRY_EVERY = 15_000;
const STEP = 250;
const STANDINGS = "standings";

let turn = { id: "", seenFor: 0 };
let lookedAt = performance.now();

const hasLoaded = (picture) => picture.complete && picture.naturalWidth > 0;

function setHidden(element, hidden) {
  if (element && element.hidden !== hidden) element.hidden = hidden;
}

// With nothing else to show, sponsors whose pictures have not come are thanked by name.
function turnsOf(standings, sponsors) {
  const ready = sponsors.filter((sponsor) => hasLoaded(sponsor.querySelector("img")));
  for (const sponsor of sponsors) sponsor.classList.toggle("no-picture", !ready.includes(sponsor));
  const first = standings && standings.firstElementChild ? [STANDINGS] : [];
  return [...first, ...(first.length || ready.length ? ready : sponsors).map((sponsor) => sponsor.id)];
}

function arrange(slot, passed) {
  const [standings, holder] = [slot.querySelector("[data-fetch]"), slot.querySelector("[data-topic]")];
  const sponsors = [...slot.querySelectorAll(".sponsor")];
  const turns = turnsOf(standings, sponsors);
  const before = turn.id;
  if (slot.getClientRects().length && turns.length) {
    turn.seenFor += passed;
    const place = turns.indexOf(turn.id);
    const lasts = turn.id === STANDINGS ? Math.max(STANDINGS_FOR, timeToRead(slot)) : SPONSOR_FOR;
    if (place < 0 || turn.seenFor >= lasts) turn = { id: turns[(place + 1) % turns.length], seenFor: 0 };
  }
  const shown = turns.includes(turn.id) ? turn.id : turns[0] || STANDINGS;
  setHidden(standings, shown !== STANDINGS);
  setHidden(holder, shown === STANDINGS);
  for (const sponsor of sponsors) setHidden(sponsor, sponsor.id !== shown);
  if (turn.id !== before) layOut();
}

function rotate() {
  const passed = Math.min(performance.now() - lookedAt, 4 * STEP);
  lookedAt = performance.now();
  const slots = [...document.querySelectorAll(".in-break")];
  const first = slots.find((slot) => slot.getClientRects().length); // several clocks can be in a break at once
  for (const slot of slots) arrange(slot, slot === first ? passed : 0);
}

function retry() {
  for (const picture of document.querySelectorAll(".sponsor img")) {
    if (picture.complete && !hasLoaded(picture)) picture.setAttribute("src", picture.getAttribute("src"));
  }
}

setInterval(rotate, STEP);
setInterval(retry, RETRY_EVERY);
document.addEventListener("live:changed", rotate);
