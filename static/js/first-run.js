// Offers the browser's own time zone, and the currency that goes with it.

import { followZone } from "./currency.js";

const zones = document.querySelector("[name=time_zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (zones.value === "UTC") {
  if ([...zones.options].some((option) => option.value === timeZone)) zones.value = timeZone;
  followZone(navigator.language.match(/-([A-Z]{2})\b/)?.[1]);
}
