// Tells the server when this television is waiting for its tap or has no voice, so that staff see it on a phone.

import { audio } from "../../sounds/audio.js";
import { choices } from "./given.js";
import { hasVoice } from "./speech.js";

const LOOK_EVERY = 2_000;
const RETRY_AFTER = 15_000;
let told = "";
let restsUntil = 0;

async function report() {
  const address = choices().reportsTo;
  const body = new URLSearchParams({ needs_tap: audio.state !== "running", lacks_voice: !hasVoice() });
  if (!address || told === `${address}?${body}` || performance.now() < restsUntil) return;
  restsUntil = performance.now() + RETRY_AFTER;
  told = "";
  const [, token] = document.cookie.match(/(?:^|; )floorcall_csrf=([^;]+)/) || [];
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
  if (response && response.ok) [told, restsUntil] = [`${address}?${body}`, 0];
}

setInterval(report, LOOK_EVERY);
