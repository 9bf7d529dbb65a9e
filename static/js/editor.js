// Tables of inputs whose rows can be added and removed: blinds, payouts, tables and chips.

const LATER_MINUTES = '[data-kind="level"] [name="minutes"]:not([readonly])';
const number = (input) => Number(input.value.replace(/\D/g, ""));
const everyLevel = () => document.querySelector("#every-level");

// A new row starts from the nearest one of its kind above it, so that only the differences need typing.
function add(kind, rows, after) {
  const row = document.getElementById(`new-${kind}`).content.firstElementChild.cloneNode(true);
  let model = after;
  while (model && model.dataset.kind !== kind) model = model.previousElementSibling;
  for (const input of model ? row.querySelectorAll("[data-copy]") : []) {
    const above = model.querySelector(`[name="${input.name}"]`);
    input.value = input.dataset.copy === "next" ? number(above) + 1 : above.value;
  }
  if (after) after.after(row);
  else rows.append(row);
  row.querySelector("input:not([type=hidden])").select();
}

// The box holds the length that the levels share, if they do, so it never says what the rows do not.
function showSharedMinutes() {
  const lengths = new Set([...document.querySelectorAll(LATER_MINUTES)].map((input) => input.value));
  if (everyLevel()) everyLevel().value = lengths.size === 1 ? [...lengths][0] : "";
}

function setEveryLevel() {
  const minutes = everyLevel().value.trim();
  for (const input of minutes ? document.querySelectorAll(LATER_MINUTES) : []) input.value = minutes;
  showSharedMinutes();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("form.editor :is([data-add], [data-remove], [data-set-minutes])");
  if (!button) return;
  const rows = button.form.querySelector("tbody");
  if (button.dataset.add) add(button.dataset.add, rows, button.closest("tr") ?? rows.lastElementChild);
  else if (button.hasAttribute("data-remove")) button.closest("tr").remove();
  else setEveryLevel();
  showSharedMinutes();
});

document.addEventListener("change", ({ target }) => target === everyLevel() && setEveryLevel());
document.addEventListener("input", ({ target }) => target.matches(LATER_MINUTES) && showSharedMinutes());
document.addEventListener("submit", () => everyLevel() && setEveryLevel(), true);
