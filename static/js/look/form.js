export const form = document.querySelector("#look");

export function setField(name, value) {
  form.elements[name].value = value;
  form.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: name }));
}
