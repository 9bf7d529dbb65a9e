// Runs in the tablet's page before its own scripts. It notes what each touch lands on, and how soon that shows.

window.finger = { hits: [], shownAfter: [], isTiming: false };

const NEVER_SHOWN = 2_000;

function marks() {
  const marked = document.querySelectorAll("#readout, #tape, [data-armed], [data-said]");
  const through = document.querySelector(".oval.in-hand")?.dataset.through;
  return JSON.stringify([through, ...[...marked].map((one) => [one.id, one.dataset.said ?? one.textContent])]);
}

// A message that is posted as a frame begins is delivered once that frame has been painted.
function afterThePaint() {
  const channel = new MessageChannel();
  channel.port2.postMessage(null);
  return new Promise((resolve) => (channel.port1.onmessage = resolve));
}

async function timeUntilShown(since) {
  const before = marks();
  do await new Promise(requestAnimationFrame);
  while (marks() === before && performance.now() - since < NEVER_SHOWN);
  const isShown = marks() !== before;
  await afterThePaint();
  return isShown ? performance.now() - since : null;
}

addEventListener(
  "pointerdown",
  ({ target, timeStamp }) => {
    const { seat, does } = target.closest("[data-seat], [data-does]")?.dataset ?? {};
    window.finger.hits.push(seat ? Number(seat) : (does ?? null));
    if (window.finger.isTiming) window.finger.shownAfter.push(timeUntilShown(timeStamp));
  },
  true,
);
