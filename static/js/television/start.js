// The one tap, click or key that a browser demands before it makes a sound or fills the screen, and the hint about it.

import { audio } from "../sounds/audio.js";
import { choices } from "./sound/given.js";
import { enqueue } from "./sound/queue.js";

const LOOK_EVERY = 500; // and not at once: a browser that needs no tap still takes a moment to start its sound
const HINT_FOR = 120_000; // nobody may be able to reach this screen
const hint = document.querySelector("#start");
let asked = { needs: [], test: null, since: 0 };
let isUnlocking = false;

const needsSound = () => choices().sounds.length > 0 && audio.state !== "running";

// A kiosk, or a television's own browser, can fill the screen with no help from the page.
function isFull() {
  if (document.fullscreenElement) return true;
  return innerWidth * innerHeight >= 0.99 * screen.width * screen.height;
}

function needsFullScreen() {
  if (!document.fullscreenEnabled) return false;
  return !isFull();
}

function showHint() {
  const needs = [needsSound() && "sound", needsFullScreen() && "full screen"].filter(Boolean);
  const test = choices().test && choices().test.key;
  const isNew = needs.some((need) => !asked.needs.includes(need)) || (needsSound() && test !== asked.test);
  asked = { needs, test, since: isNew ? performance.now() : asked.since };
  const words = `Tap for ${needs.join(" and ")}, or press OK on the remote control`;
  const isHidden = !needs.length || performance.now() - asked.since > HINT_FOR;
  if (hint.textContent !== words) hint.textContent = words;
  if (hint.hidden !== isHidden) hint.hidden = isHidden;
  document.body.classList.toggle("awake", isFull());
}

// Somebody at a keyboard who is leaving the page, or its full screen, is not asking for it.
const isForTheBrowser = ({ key, altKey, ctrlKey, metaKey }) =>
  altKey || ctrlKey || metaKey || /^(Escape|Tab|Shift|F\d+)$/.test(key);

function start(event) {
  if (audio.state !== "running") {
    isUnlocking = true;
    audio.resume();
  }
  if (needsFullScreen() && !isForTheBrowser(event)) document.documentElement.requestFullscreen().catch(() => {});
}

// One note tells whoever tapped that it worked, and how loud the television is.
audio.addEventListener("statechange", () => {
  if (isUnlocking) enqueue({ sound: "ready" });
  isUnlocking = false;
});

for (const name of ["click", "keydown"]) document.addEventListener(name, start);
setInterval(showHint, LOOK_EVERY);
