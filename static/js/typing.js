// Knows what has been typed, and when, so that a late reply can keep out of its way.

const typed = new Map(); // each field, and the count at its last keystroke
let keystrokes = 0;

document.addEventListener("input", ({ target }) => {
  for (const field of typed.keys()) if (!field.isConnected) typed.delete(field);
  typed.set(target, ++keystrokes);
});

const wasEdited = (field) => typed.has(field);
export const hasTyping = (place) => [...typed.keys()].some((field) => place.contains(field));

/** Returns a function that says whether a field that is still on show has been typed in since. */
export function watchTyping() {
  const since = keystrokes;
  return () => [...typed].some(([field, at]) => at > since && field.getClientRects().length);
}

// In a morph, what a person has opened, typed, chosen or ticked stays. A box's value says what it stands for, so that is
// never kept, and nor is anything in a sheet that waits in a <template>.
const BOX = '[type="checkbox"], [type="radio"]';
const THEIRS = { open: "details", checked: BOX, value: `input:not([type="hidden"], ${BOX})` };
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) => {
  if (name === "selected" || node.matches("textarea")) return !wasEdited(node.closest("select, textarea"));
  return !(node.isConnected && Object.hasOwn(THEIRS, name) && node.matches(THEIRS[name]));
};
Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, next) => {
  if (shown.matches?.(BOX) && shown.value !== next.value) shown.checked = next.checked;
};
