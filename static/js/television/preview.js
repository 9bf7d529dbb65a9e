// What the Look page's preview runs: a television with no socket and no sound.

import "../clock.js";
import "./layout.js";
import "./look.js";
import "./sponsors.js";
import "./ticker.js";

// On a real television the socket fills this.
const holder = document.querySelector(".in-break [data-topic]");
if (holder) holder.replaceWith(document.querySelector("#sponsors").content);
