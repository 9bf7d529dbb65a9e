// A button with `data-copies` copies the box that has that id.

const SAID_FOR = 2_500;

// Over plain HTTP there is no `navigator.clipboard`, but the older command still copies what is selected.
async function copy(box) {
  box.focus();
  box.setSelectionRange(0, box.value.length);
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  const isCopied = await copy(document.getElementById(button.dataset.copies));
  button.textContent = isCopied ? "Copied" : "Selected: copy it";
  setTimeout(() => (button.textContent = button.dataset.label), SAID_FOR);
});
