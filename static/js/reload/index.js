// A reload must not cost the dealer the table. The page reloads from a copy where it can, and otherwise asks first.

import { isReloading } from "../socket.js";
import { isOutOfTouch } from "../status.js";
import { isLeaving } from "../taps.js";
import { canKeepCopy, dropCopy, isCopy, keepCopy } from "./copy.js";
import { dropOtherTables, dropState, keepState, restoreState } from "./last-state.js";

const isPaired = Boolean(document.body.dataset.socket);

function forget() {
  dropState();
  dropCopy();
}

function askFirst(event) {
  if ("reloadsOffline" in document.body.dataset || isReloading() || isLeaving() || !isOutOfTouch()) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119
}

if (isPaired) addEventListener("beforeunload", askFirst);

if (canKeepCopy && isPaired) {
  if (isCopy) restoreState();
  keepState();
  keepCopy().then(dropOtherTables);
  document.addEventListener("live:refused", forget);
} else if (canKeepCopy) forget();
