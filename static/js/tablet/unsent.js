// Lists the facts that the server will not take from this tablet, as when it has been unpaired.

import { sheet, sheetBody, showSheet } from "../sheets.js";
import { discard, sendAgain, unsendable } from "./facts.js";

const opener = document.querySelector("#unsent");

function offer(selector, act) {
  sheetBody.querySelector(selector).addEventListener("click", () => {
    sheet.close();
    act();
  });
}

opener.addEventListener("click", () => {
  const facts = unsendable();
  showSheet(document.querySelector("#unsent-sheet").innerHTML);
  sheetBody.querySelector("ol").append(...facts.map(({ words }) => Object.assign(document.createElement("li"), { textContent: words })));
  offer("[data-again]", sendAgain);
  offer("[data-discard]", () => discard(facts));
});

document.addEventListener("facts:changed", () => {
  const count = unsendable().length;
  opener.hidden = !count;
  opener.textContent = count === 1 ? "1 tap could not be sent" : `${count} taps could not be sent`;
});
