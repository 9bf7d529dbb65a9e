// The card picker: tap a place, then its card. A card that is entered leaves the deck, so none is entered twice.

import "./walk-up.js";

const slotsOf = (form) => [...form.querySelectorAll(".slot")];
const fieldOf = (slot) => slot.previousElementSibling;
const isMucked = (slot) => slot.parentElement.querySelector('[name="muck"]')?.checked;

function draw(form, from) {
  const slots = slotsOf(form);
  const entered = new Set(slots.map((slot) => fieldOf(slot).value));
  const start = Math.max(0, slots.indexOf(from));
  const next = [...slots.slice(start), ...slots].find((slot) => !fieldOf(slot).value && !isMucked(slot));
  for (const slot of slots) {
    const card = fieldOf(slot).value;
    slot.textContent = card && form.querySelector(`[data-card="${card}"]`).textContent;
    slot.className = `slot${card ? ` suit-${card[1]}` : ""}${slot === next ? " next" : ""}`;
  }
  next?.parentElement.scrollIntoView({ block: "nearest" });
  for (const button of form.querySelectorAll("[data-card]")) button.disabled = entered.has(button.dataset.card);
}

document.addEventListener("sheet:shown", ({ target }) => {
  const form = target.querySelector(".card-picker");
  if (form) draw(form);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest(".card-picker");
  if (!form) return;
  const slot = target.matches(".slot") ? target : form.querySelector(".slot.next");
  if (slot && target.matches(".slot, [data-card]")) fieldOf(slot).value = target.dataset.card ?? "";
  draw(form, slot);
});
