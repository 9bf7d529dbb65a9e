// What the server has told this television about sound, in fragments that show nothing.

const parsed = new WeakMap();

/** The values of every `data-NAME` on the page, in hidden slides too. */
export function given(name) {
  return [...document.querySelectorAll(`[data-${name}]`)].map((element) => {
    const text = element.dataset[name];
    if (!parsed.has(element) || parsed.get(element).text !== text) {
      parsed.set(element, { text, values: JSON.parse(text) });
    }
    return parsed.get(element).values;
  });
}

const SILENT = { sounds: [], volume: 0, speech: false, test: null };

/** This screen's choices. A screen that is given none, such as the board, is silent. */
export const choices = () => given("speaker")[0] || SILENT;
