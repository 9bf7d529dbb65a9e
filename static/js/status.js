// The banner that says when this screen is out of touch with the server.

const banner = document.querySelector("#offline");
const state = { socketDown: false, tapsWaiting: 0 };

// The banner waits a moment before it says that the socket is down. This does not.
export const isOutOfTouch = () => state.tapsWaiting > 0 || !navigator.onLine || !("connected" in document.body.dataset);

export function report(change) {
  const { socketDown, tapsWaiting } = Object.assign(state, change);
  const waiting = tapsWaiting === 1 ? " 1 tap is waiting to be sent." : ` ${tapsWaiting} taps are waiting to be sent.`;
  banner.querySelector("span").textContent = `No connection. Trying again…${tapsWaiting ? waiting : ""}`;
  banner.querySelector("button").hidden = !tapsWaiting;
  banner.hidden = !socketDown && !tapsWaiting;
}
