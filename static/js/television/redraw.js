// Changes a part of the page, and leaves alone what is the same, so that nothing blinks.

import morphdom from "../../vendor/morphdom/morphdom-esm.js";
import { tick } from "../clock.js";

// A holder inside another is filled by its own topic or address, for as long as that stays the same.
function isFilledApart(before, after) {
  return ["topic", "fetch"].some((name) => before.dataset[name] && before.dataset[name] === after.dataset[name]);
}

// A template's contents are not its children, so they cannot be morphed.
function mayUpdate(before, after) {
  if (before.tagName === "TEMPLATE" && before.innerHTML !== after.innerHTML) before.innerHTML = after.innerHTML;
  return !isFilledApart(before, after);
}

export function redraw(holder, html) {
  const next = document.createElement("div");
  next.innerHTML = html;
  morphdom(holder, next, { childrenOnly: true, onBeforeElUpdated: mayUpdate });
}

/** Has every script put back what it had added, before the browser paints. */
export function redrawn() {
  tick();
  document.dispatchEvent(new CustomEvent("live:changed"));
}
