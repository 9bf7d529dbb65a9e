// Marks the page for a minute after the blinds change, by the tablet's own clock, so that it needs no network.

const SHOWN_FOR = 60_000;

let seen = null;
let changedAt = -Infinity;

document.addEventListener("clock:read", ({ detail: { stage, state } }) => {
  const blinds = `${stage.index} ${stage.blinds} ${stage.ante}`;
  if (seen && blinds !== seen) changedAt = performance.now();
  seen = blinds;
  const isNew = performance.now() - changedAt < SHOWN_FOR && !stage.is_break && !["ready", "over"].includes(state);
  document.body.toggleAttribute("data-new-level", isNew);
});
