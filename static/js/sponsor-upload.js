// The form for a new sponsor. It shares its page with the ticker's, and neither wipes what is typed in the other.

import { clearProblems, showProblem } from "./messages.js";
import { sendPicture } from "./picture-upload.js";

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "new-sponsor") return;
  form.toggleAttribute("data-unsaved", Boolean(form.elements.name.value || form.elements.picture.value));
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "new-sponsor") return;
  event.preventDefault();
  const button = form.querySelector("button");
  const label = button.textContent;
  clearProblems(form);
  Object.assign(button, { disabled: true, textContent: "Sending…" });
  const answer = await sendPicture(form.action, new FormData(form), form.dataset);
  Object.assign(button, { disabled: false, textContent: label });
  if (!answer.ok) return showProblem(form, answer);
  form.reset();
  form.removeAttribute("data-unsaved");
  const done = new CustomEvent("tap:done", { bubbles: true, cancelable: true, detail: { answer, body: "" } });
  if (form.dispatchEvent(done)) location.assign(answer.goto); // or forms.js redraws the page round what is typed
});
