// Sends a sponsor's picture from the page, so that a refusal or bad wifi leaves the name and the file as they were.

import { clearProblems, showProblem } from "./messages.js";

const GIVE_UP_AFTER = 300_000;
const NO_ANSWER = { message: "The picture did not get through. Check the wifi, and try again." };

async function send(form) {
  if (form.elements.picture.files[0].size > form.dataset.mostBytes) return { message: form.dataset.tooLarge };
  const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
  try {
    return await (await fetch(form.action, { ...request, signal: AbortSignal.timeout(GIVE_UP_AFTER) })).json();
  } catch {
    return NO_ANSWER;
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "new-sponsor") return;
  event.preventDefault();
  const button = form.querySelector("button");
  const label = button.textContent;
  clearProblems(form);
  Object.assign(button, { disabled: true, textContent: "Sending…" });
  form.toggleAttribute("data-unsaved", true);
  const answer = await send(form);
  form.toggleAttribute("data-unsaved", false);
  Object.assign(button, { disabled: false, textContent: label });
  if (!answer.ok) return showProblem(form, answer);
  form.reset();
  location.assign(answer.goto);
});
