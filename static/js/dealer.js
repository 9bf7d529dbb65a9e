import "./reload/index.js"; // first, so that the others start from the last live state
import "./awake.js";
import "./keypad.js";
import "./cards.js";
import "./tablet/bags.js";
import "./tablet/cash-out.js";
