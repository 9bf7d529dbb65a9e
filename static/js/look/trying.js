// Shows what the form's choices come to, before they are saved. The server works out every colour.

import { parse, pause, read } from "../fragments.js";
import { form } from "./form.js";

const TYPING_PAUSE = 700;
const FIELDS = ["theme", "accent", "page", "logo", "background"];
const frame = document.querySelector(".screen iframe");
const problem = document.querySelector("#preview-problem");
const query = () => `${new URLSearchParams(FIELDS.map((name) => [name, form.elements[name].value]))}`;
let [asking, shown, look, complaint] = [false, query(), null, null];

function showInFrame() {
  const television = frame.contentDocument;
  const clock = television?.querySelector("[data-timeline]");
  if (!clock) return;
  clock.dataset.timeline = clock.dataset[document.querySelector("[name='scene']:checked").value];
  if (look) television.querySelector("[data-look]").replaceWith(look.cloneNode());
  television.dispatchEvent(new CustomEvent("live:changed"));
}

function show(answer) {
  // Half of a colour's code is no mistake yet.
  if (!answer.querySelector("[data-look]")) {
    complaint = setTimeout(() => problem.replaceChildren(answer), TYPING_PAUSE);
    return;
  }
  problem.replaceChildren();
  look = answer.querySelector("[data-look]");
  for (const part of answer.querySelectorAll("[data-tried]")) {
    const before = document.getElementById(part.id);
    const picker = before.parentElement.querySelector("[data-picks]");
    if (picker && picker.value !== part.dataset.colour) picker.value = part.dataset.colour;
    if (!before.isEqualNode(part)) before.replaceWith(part);
  }
  showInFrame();
}

// One question at a time, so a finger that drags across a colour picker cannot flood the server.
async function follow() {
  clearTimeout(complaint);
  if (asking) return;
  asking = true;
  while (shown !== query()) {
    const asked = query();
    const html = await read(`${form.dataset.try}?${asked}`);
    if (html === null) await pause();
    else if (asked === query()) {
      shown = asked;
      show(parse(html));
    }
  }
  asking = false;
}

form.addEventListener("input", follow);
// A save redraws the page, with the first scene chosen.
form.addEventListener("tap:done", () => document.querySelector("[name='scene']").click());
frame.addEventListener("load", showInFrame);
document.querySelector(".scenes").addEventListener("change", showInFrame);
new ResizeObserver(([{ contentRect }]) => {
  document.body.style.setProperty("--preview-scale", contentRect.width / frame.offsetWidth);
}).observe(frame.parentElement);
