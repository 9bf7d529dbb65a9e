// What the Look page's preview runs: a television with no socket and no sound.

import "../clock.js";
import "./layout.js";
import "./look.js";
