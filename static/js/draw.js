// Searches and sorts a later day's draw, and does so again whenever the server sends a new one.

const find = document.querySelector("#find");
const collator = new Intl.Collator("en", { sensitivity: "base", numeric: true });
let order;
let rows = [];

const wordsOf = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const byName = (one, other) => collator.compare(one.name, other.name);
const ORDERS = {
  name: byName,
  chips: (one, other) => one.rank - other.rank || byName(one, other),
  seat: (one, other) => one.table - other.table || one.seat - other.seat,
};

function readRow(element) {
  const cell = (name) => element.querySelector(`.${name}`)?.textContent ?? "";
  const [name, rank, table, seat] = ["name", "rank", "table", "seat"].map(cell);
  return { element, name, words: wordsOf(name), rank, table, seat };
}

// Where the house shortens names, "Ada Quill" has to find "A. Q.", and so has "Ada van Quill".
function matches({ words }, asked, areShortened) {
  if (words.join("").includes(asked.join(""))) return true;
  const fits = (one, word) => word.startsWith(one) || (areShortened && word.length === 1 && one.startsWith(word));
  const needed = areShortened ? [asked[0], asked.at(-1)] : asked;
  return needed.every((one) => words.some((word) => fits(one, word)));
}

function search() {
  const [asked, areShortened] = [wordsOf(find.value), Boolean(document.querySelector("[data-shortened]"))];
  for (const row of rows) row.element.hidden = !matches(row, asked, areShortened);
  document.querySelector("#nobody")?.toggleAttribute("hidden", !rows.every((row) => row.element.hidden));
}

function sort() {
  const draw = document.querySelector("#draw");
  if (!draw) return;
  const chosen = draw.querySelector(`[data-order="${order}"]`) ? order : draw.dataset.usualOrder;
  for (const heading of draw.querySelectorAll("[data-order]")) {
    const direction = chosen === "chips" ? "descending" : "ascending";
    heading.setAttribute("aria-sort", heading.dataset.order === chosen ? direction : "none");
  }
  draw.querySelector("tbody").replaceChildren(...rows.sort(ORDERS[chosen]).map((row) => row.element));
}

function arrange() {
  rows = [...document.querySelectorAll("#draw tbody tr")].map(readRow);
  find.hidden = !rows.length;
  sort();
  search();
}

find.addEventListener("input", search);
document.addEventListener("live:changed", arrange);
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("[data-order]");
  if (!heading) return;
  order = heading.dataset.order;
  sort();
});
arrange();
