// Sounds the cues of every event on the page, once each, whichever slide is on show.

import "../start.js";
import "./report.js";
import { CueList } from "./due.js";
import { choices, given } from "./given.js";
import { enqueue } from "./queue.js";
import { refreshRecordings } from "./recordings.js";

const events = new Map(); // a CueList for each, by id
const tests = new CueList();

function check() {
  const { sounds, test } = choices();
  const sheets = new Map(given("cues").map((sheet) => [sheet.event, sheet]));
  refreshRecordings();
  for (const event of events.keys()) if (!sheets.has(event)) events.delete(event);
  for (const { event, name, cues } of sheets.values()) {
    if (!events.has(event)) events.set(event, new CueList());
    for (const cue of events.get(event).take(cues)) {
      const words = sheets.size > 1 ? `${name}. ${cue.words}`.trim() : cue.words;
      if (sounds.includes(cue.sound)) enqueue({ ...cue, event, words });
    }
  }
  tests.take(test ? [test] : []).forEach(enqueue);
}

check();
setInterval(check, 200);
document.addEventListener("live:changed", check);
