// Plays cues one after another, so that none talks over another.

import { audio, play, wait } from "../../sounds/audio.js";
import { choices } from "./given.js";
import { recordingOf } from "./recordings.js";
import { say } from "./speech.js";

const GAP = 300;
const WORTH_PLAYING_FOR = 60_000;
let waiting = [];
let playing = null;

// The ear hears a quarter of the signal as about half as loud.
const loudness = () => (choices().volume / 100) ** 2;

// After a newer level or break, the words for the one before would be wrong.
const subject = (cue) => `${cue.event} ${cue.sound === "break" ? "level" : cue.sound}`;
const replaces = (newer, older) => subject(newer) === subject(older);

async function perform(cue) {
  const { seconds, stop } = play(cue.sound, recordingOf(cue.sound), loudness());
  await wait(seconds * 1000 + GAP);
  stop();
  if (cue.words && choices().speech && !waiting.some((next) => replaces(next, cue))) await say(cue.words, loudness());
}

async function work() {
  try {
    while ((playing = waiting.shift())) {
      if (choices().sounds.length && Date.now() - playing.queuedAt < WORTH_PLAYING_FOR) await perform(playing);
    }
  } finally {
    playing = null;
  }
}

/** Before the screen's tap it is dropped: a browser would hold every sound back, and then play them all at once. */
export function enqueue(cue) {
  if (audio.state !== "running") return;
  waiting = [...waiting.filter((older) => !replaces(cue, older)), { ...cue, queuedAt: Date.now() }];
  if (!playing) work();
}
