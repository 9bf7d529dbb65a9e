// The director's Look page. Every control ends by changing a field of the form, which the preview then follows.

import { clearProblems } from "../messages.js";
import "./pictures.js";
import { form, setField } from "./form.js";
import "./trying.js";

form.addEventListener("input", ({ target }) => {
  if (target.dataset.picks) setField(target.dataset.picks, target.value);
});

form.addEventListener("click", ({ target }) => {
  const { clear, fill } = target.closest("button")?.dataset ?? {};
  if (clear || fill) clearProblems(form);
  if (clear) setField(clear, "");
  if (fill) for (const [name, value] of Object.entries(JSON.parse(fill))) setField(name, value);
});
