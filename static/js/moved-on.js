// Once a later day has taken this one's entries, the server answers this page's address with that day's.

import { serverAnswers } from "./fragments.js";

let isLeaving = false;

document.addEventListener("live:changed", () => {
  if (isLeaving || !document.querySelector("[data-moved-on]")) return;
  isLeaving = true;
  serverAnswers().then(() => location.reload());
});
