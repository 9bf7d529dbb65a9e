// Reads what a search found. The server marks the row that a name plainly chooses, and each row's main action.

export const searchUrl = (box, name) => `${box.dataset.find}?${new URLSearchParams({ [box.name]: name })}`;
export const mainAction = (row) => row?.querySelector("[data-first]");
export const plainChoice = (results) => mainAction(results.querySelector("[data-chosen]"));
export const requestOf = (button) => ({ url: button.dataset.tap, body: button.dataset.values });
export const isSame = (one, other) => one?.url === other?.url && one?.body === other?.body;

/** Why the name chooses nothing. Where there is no list, the server has sent a refusal. */
export const whyNot = (results) => results.querySelector("[data-why]")?.dataset.why ?? results.textContent.trim();
