// The sheet of bags comes with the table, so it knows nothing of the taps that are still waiting on this tablet.

import { IN_HAND, hasGone, standing } from "./table.js";

const LEAVES = ["bust", "leave", "give-up"];
const MOVES_CHIPS = [...IN_HAND, ...LEAVES, "buy", "count", "mode", "take-back"];

function catchUp(row, facts) {
  const [entry, count] = [row.querySelector('[name="entry"]').value, row.querySelector("[inputmode]")];
  const theirs = facts.filter(({ values }) => values.entry?.includes(entry));
  const bagged = theirs.filter(({ kind }) => kind === "bag").pop();
  if (hasGone(entry) || theirs.some(({ kind }) => LEAVES.includes(kind))) row.remove();
  else if (bagged) {
    count.value = bagged.values[count.name][0];
    count.removeAttribute("data-to-count");
  } else if ("toCount" in count.dataset && facts.some(({ kind }) => MOVES_CHIPS.includes(kind))) count.value = "";
}

// Before the keypad chooses the first stack to count.
addEventListener(
  "sheet:shown",
  ({ target }) => {
    for (const row of target.querySelectorAll("[data-bags] .stacks > div")) catchUp(row, standing());
  },
  true,
);
