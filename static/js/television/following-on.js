// Once a later day has taken a lobby's entries, the server answers its address with that day's page. This puts that
// page in place with no reload, which would lose the sound and the full screen.

import { pause, read } from "../fragments.js";
import { redraw, redrawn } from "./redraw.js";

let isFollowing = false;

function become(page) {
  document.title = page.title;
  document.body.dataset.socket = page.body.dataset.socket;
  redraw(document.body, page.body.innerHTML);
  document.dispatchEvent(new CustomEvent("live:replaced"));
  redrawn();
}

document.addEventListener("live:changed", async () => {
  if (isFollowing) return;
  isFollowing = true;
  while (document.querySelector("[data-moved-on]")) {
    const page = new DOMParser().parseFromString((await read(location.href)) || "", "text/html");
    const { socket } = page.body.dataset;
    if (socket && socket !== document.body.dataset.socket) become(page);
    else await pause();
  }
  isFollowing = false;
});
