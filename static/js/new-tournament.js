// Adds and removes the days of a new tournament, and shows what the chosen rulebook gives a field that is left empty.

const form = document.querySelector("#new-tournament");
const DAY = 24 * 60 * 60 * 1000;
const rowsOf = (kind) => [...form.querySelectorAll(`[data-days="${kind}"] fieldset`)];
const startOf = (row) => row.elements.start;

function dayAfter(typed) {
  const time = Date.parse(`${typed}Z`);
  return Number.isNaN(time) ? "" : new Date(time + DAY).toISOString().slice(0, 16);
}

function add(kind) {
  const last = rowsOf(kind).at(-1);
  const row = last.cloneNode(true);
  for (const control of row.querySelectorAll("select")) control.value = last.elements[control.name].value;
  if (kind === "later") row.elements.ends.value = ""; // it is now the last, and plays to a winner
  startOf(row).value = dayAfter(startOf(last).value);
  last.after(row);
  if (kind === "flight") keepLaterDaysAfter(startOf(row).value);
  startOf(row).focus();
}

// A start that somebody has typed is left alone.
function keepLaterDaysAfter(start) {
  for (const input of rowsOf("later").map(startOf)) {
    if (input.value <= start && !input.dataset.typed) input.value = dayAfter(start);
    start = input.value;
  }
}

function show() {
  rowsOf("flight").forEach(
    (row, index) => (row.firstElementChild.textContent = `Day 1${String.fromCharCode(65 + index)}`),
  );
  rowsOf("later").forEach((row, index) => (row.firstElementChild.textContent = `Day ${index + 2}`));
  const usual = JSON.parse(form.querySelector(`[data-preset="${form.elements.preset.value}"]`).dataset.terms);
  for (const [name, value] of Object.entries(usual)) form.elements[name].placeholder = value;
}

form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add]")) add(target.closest("[data-days]").dataset.days);
  if (target.matches("[data-remove]")) target.closest("fieldset").remove();
  show();
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "start") {
    target.dataset.typed = "1";
    if (target.closest('[data-days="flight"]')) keepLaterDaysAfter(target.value);
  }
  show();
});
addEventListener("pageshow", show);
show();
