// Sends a picture as soon as it is chosen. The form then holds its code, so a refusal loses nothing else.

import { clearProblems, showProblem } from "../messages.js";
import { sendPicture } from "../picture-upload.js";
import { form, setField } from "./form.js";

const STILL_SENDING = "A picture is still being sent. Save when it shows in the preview.";
const sending = new Map(); // by field, the way to stop each

function send(purpose, file, control) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("purpose", purpose);
  body.set("picture", file);
  return sendPicture(form.dataset.upload, body, form.dataset, control);
}

function stop(name) {
  sending.get(name)?.abort();
  sending.delete(name);
  for (const field of form.querySelectorAll("[data-picture]")) {
    field.querySelector(".sending").hidden = !sending.has(field.dataset.picture);
  }
  form.toggleAttribute("data-unsaved", sending.size > 0);
  const asksToWait = (problem) => problem.textContent.includes(STILL_SENDING);
  if (!sending.size) [...form.querySelectorAll(".problem")].find(asksToWait)?.remove();
}

form.addEventListener("change", async ({ target }) => {
  const [field, file] = [target.closest("[data-picture]"), target.files?.[0]];
  if (!file) return;
  const [name, control] = [field.dataset.picture, new AbortController()];
  stop(name);
  clearProblems(form);
  sending.set(name, control);
  form.toggleAttribute("data-unsaved", true);
  field.querySelector(".sending").hidden = false;
  const answer = await send(name, file, control);
  if (sending.get(name) !== control) return; // another choice has been made meanwhile
  stop(name);
  target.value = "";
  if (answer.ok) setField(name, answer.code);
  else showProblem(field, answer);
});

form.addEventListener("input", ({ detail: name }) => sending.has(name) && stop(name));

form.addEventListener("submit", (event) => {
  if (!sending.size) return;
  event.preventDefault();
  event.stopPropagation();
  clearProblems(form);
  showProblem(form, { message: STILL_SENDING });
});
