// An on-screen keypad, so that a tablet never raises its own keyboard. It types into the field last touched.

const MOST_DIGITS = 12;

function choose(input) {
  for (const other of input.form.querySelectorAll(".typing")) other.classList.remove("typing");
  input.classList.add("typing");
  input.dataset.fresh = "yes";
}

document.addEventListener("sheet:shown", ({ target }) => {
  const first = target.querySelector(".with-keypad input[data-to-count]") ?? target.querySelector(".with-keypad input[inputmode]");
  if (first) choose(first);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".with-keypad input[inputmode]")) choose(target);
});

document.addEventListener("change", ({ target }) => {
  const beside = target.checked && target.closest(".with-keypad .stacks > div")?.querySelector("input[inputmode]");
  if (beside) choose(beside);
});

// Typing a stack beside a name ticks it.
document.addEventListener("input", ({ target }) => {
  const box = target.matches("[inputmode]") && target.closest(".stacks > div")?.querySelector('[type="checkbox"]');
  if (box && target.value) box.checked = true;
});

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-key]")?.dataset.key;
  const input = key && target.closest("form").querySelector(".typing");
  if (!input) return;
  if (key === "next") {
    const inputs = [...input.form.querySelectorAll("input[inputmode]")];
    return choose(inputs[(inputs.indexOf(input) + 1) % inputs.length]);
  }
  const digits = input.value.replace(/\D/g, "");
  const typed = key === "back" ? digits.slice(0, -1) : (input.dataset.fresh ? "" : digits) + key;
  delete input.dataset.fresh;
  if (typed.length <= MOST_DIGITS) input.value = typed && Number(typed).toLocaleString("en");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// Chips are entered one by one, because the rules turn on which chips they were.
document.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-chip]")?.dataset.chip;
  if (chip === undefined) return;
  const field = target.closest("form").elements.chips;
  const chips = field.value.split(" + ").filter(Boolean);
  field.value = (chip ? [...chips, chip] : chips.slice(0, -1)).join(" + ");
});
