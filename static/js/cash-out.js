// A cash-out starts from the tracked stack, which is not to be paid while taps that may change it are unconfirmed.

document.addEventListener("sheet:shown", ({ target }) => {
  const note = target.querySelector("[data-tracked]");
  if (!note || !document.querySelector("main[data-waiting]:not([data-waiting='0'])")) return;
  Object.assign(note.closest("form").elements.amount, { defaultValue: "", value: "" });
  note.textContent = "The tracked stack may be out of date. Enter 0 for a player who has none.";
  note.removeAttribute("data-tracked");
});
