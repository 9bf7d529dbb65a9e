// What a television runs. Its browser may be as old as Chromium 79, so it shares only a few modules with other pages.

import "../awake.js";
import "./fetched.js";
import "./layout.js";
import "./live.js";
import "./slides.js";
import "./look.js";
import "./sponsors.js";
import "./ticker.js";
