// Decides which cues to play: each one once, at its time, and none that is old news.

import { now } from "../../time.js";

const FRESH_FOR = 10_000;

/** Follows one list of cues as its versions arrive. Whatever is already due in the first is old news. */
export class CueList {
  constructor() {
    this.lastSeen = null; // when each key was last due
  }

  /** Returns those of the cues that have newly fallen due. */
  take(cues) {
    const moment = now();
    const due = cues.filter((cue) => cue.time <= moment);
    const before = this.lastSeen;
    // A key outlives its cue a little, since the next version can bring it back with its time slightly shifted.
    const recent = [...(before || [])].filter(([, seen]) => Math.abs(moment - seen) < FRESH_FOR);
    this.lastSeen = new Map([...recent, ...due.map((cue) => [cue.key, moment])]);
    return before ? due.filter((cue) => !before.has(cue.key) && moment - cue.time < FRESH_FOR) : [];
  }
}
