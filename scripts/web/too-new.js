// The check's own controls. Chromium 79 has none of these, so each must be refused.

export const TOO_NEW = {
  "sample.css": [
    "a { font-size: 39cqh; }",
    "a { height: 100dvh; }",
    "a { container-type: size; }",
    "a:has(b) { color: red; }",
    ":is(a, b) { color: red; }",
    "a { display: flex; gap: 1rem; }",
    "a:not(b, i) { color: red; }",
    "a { inset: 0; }",
    "a { aspect-ratio: 1; }",
    "a { padding-inline: 1rem; }",
    "a { translate: 1rem; }",
    "a { overflow: clip; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { & b { color: red; } }",
  ],
  "sample.js": [
    "a?.b;",
    "a ?? b;",
    "a ||= b;",
    "list.at(-1);",
    'text.replaceAll("a", "b");',
    "list.replaceChildren();",
    "list.checkVisibility();",
    "structuredClone(a);",
    "await a;",
  ],
};
