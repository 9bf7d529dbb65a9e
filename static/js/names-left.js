// On the other staff pages, says that names were left unfinished at the desk or the cash lists.

import { leftElsewhere, news } from "./names.js";

const notice = document.querySelector("#names-left");
// One that another tab takes from now on is on show there.
const left = new Set(leftElsewhere().map(({ id }) => id));

function show() {
  const still = leftElsewhere().filter(({ id }) => left.has(id));
  notice.hidden = !still.length;
  notice.querySelector("b").textContent = still.map(({ name }) => name).join(", ");
  notice.querySelector("a").href = still[0]?.place ?? "";
}

news.addEventListener("changed", show);
show();
