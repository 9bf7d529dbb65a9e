// The page's one dialog. `data-sheet` loads it from the server; `data-template` copies it from the page, offline too.

import { showToast } from "./messages.js";

export const sheet = document.querySelector("#sheet");
export const sheetBody = sheet.querySelector("#sheet-body");
let source = "";

function reveal() {
  if (!sheet.open) sheet.showModal();
  (sheetBody.querySelector("[autofocus]") ?? sheet).focus();
  sheet.dispatchEvent(new CustomEvent("sheet:shown", { bubbles: true }));
}

export function showSheet(html) {
  htmx.swap(sheetBody, html, { swapStyle: "innerHTML", settleDelay: 0 });
  reveal();
}

export async function loadSheet(url = source) {
  source = url;
  try {
    await htmx.ajax("GET", url, { source: sheetBody, target: sheetBody, swap: "innerHTML settle:0ms" });
    reveal();
  } catch {
    showToast({ ok: false, message: "No connection, so that could not be opened." });
  }
}

function copySheet({ template, tick }) {
  showSheet(document.getElementById(template)?.innerHTML ?? "<h2>That has just changed</h2>");
  if (tick) sheetBody.querySelector(`[type="checkbox"][value="${tick}"]`)?.click();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-sheet], [data-template]");
  if (opener?.dataset.sheet) loadSheet(opener.dataset.sheet);
  else if (opener) copySheet(opener.dataset);
  else if (target.closest("[data-close]")) sheet.close();
});

// The browser gives the focus back to the box that had it, but after a click it leaves the caret behind.
sheet.addEventListener("close", () => {
  const box = document.activeElement;
  if (!box?.matches("input")) return;
  box.blur();
  box.focus();
});

// Somebody who is typing the next name has not seen the question, so their Enter must not answer it.
sheet.addEventListener("keydown", ({ key, target }) => {
  if (/^\S$/u.test(key) && target.matches("button[autofocus]")) sheet.focus();
});

sheet.addEventListener("pointerdown", (event) => {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  const outside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  // Closed on the click that follows, which would otherwise land on whatever is underneath.
  if (event.target === sheet && outside) sheet.addEventListener("click", () => sheet.close(), { once: true });
});
