// The server's time. A browser's own clock may be minutes wrong, so only its rate is trusted.

// The tablet's copy of its page may be hours old, so it has the offset in place of the time.
const page = document.documentElement.dataset;
let offset = Number(page.offset || page.now - Date.now());

export const now = () => Date.now() + offset;

export function setServerTime(serverNow, roundTrip = 0) {
  offset = serverNow + roundTrip / 2 - Date.now();
}
