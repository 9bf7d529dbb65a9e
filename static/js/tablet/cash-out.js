// A cash-out starts from the tracked stack, which is not to be paid while taps that may change it are unconfirmed.

import { unconfirmed } from "./facts.js";
import { terms } from "./table.js";

const ABOUT_ONE_PLAYER = ["cash/buy-in", "cash/top-up", "cash/cash-out", "cash/sit-out", "cash/post", "cash/move"];

const mayChange = (entry, { kind, values }) => !ABOUT_ONE_PLAYER.includes(kind) || values.entry?.includes(entry);

document.addEventListener("sheet:shown", ({ target }) => {
  const note = target.querySelector("[data-tracked]");
  if (!note) return;
  const { amount, entry } = note.closest("form").elements;
  if (!unconfirmed(terms().facts).some((fact) => mayChange(entry.value, fact))) return;
  Object.assign(amount, { defaultValue: "", value: "" });
  note.textContent = "The tracked stack may be out of date. Enter 0 for a player who has none.";
  note.removeAttribute("data-tracked");
});
