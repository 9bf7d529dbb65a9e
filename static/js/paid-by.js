// The choice of cash, card or transfer beside buttons that take or pay money. It holds for one payment.

const choiceIn = (place) => place?.querySelector("[data-paid-by]");

/** What is chosen on the sheet that holds this element or, outside one, on the page. Cash is "". */
export const chosenBy = (element) => choiceIn(element.closest("dialog, main"))?.querySelector(":checked")?.value ?? "";

export function withMethod(body, method) {
  const values = new URLSearchParams(body);
  if (!method || values.has("paid_by")) return body;
  values.set("paid_by", method);
  return `${values}`;
}

export function choose(method) {
  for (const radio of document.querySelectorAll("[data-paid-by] input")) radio.checked = radio.value === method;
}

// A sheet opens with what its page has.
document.addEventListener("sheet:shown", ({ target }) => {
  const method = chosenBy(document.querySelector("main") ?? target);
  if (method && choiceIn(target)) choose(method);
});
