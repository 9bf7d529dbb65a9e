// The house's own files, fetched and decoded ahead, so that they play on time and with no connection.

import { decode, download } from "../../sounds/audio.js";
import { choices, given } from "./given.js";

const RETRY_AFTER = 15_000;
const files = new Map(); // by address

const addresses = () => given("recordings")[0] || {};

async function load(address, file) {
  file.dueAt = Infinity;
  const bytes = await download(address);
  if (bytes) file.recording = await decode(bytes);
  else file.dueAt = performance.now() + RETRY_AFTER;
}

/** Lets go of those that have been replaced, and of all on a silent screen. */
export function refreshRecordings() {
  const wanted = choices().sounds.length ? Object.values(addresses()) : [];
  for (const address of files.keys()) if (!wanted.includes(address)) files.delete(address);
  for (const address of wanted) {
    if (!files.has(address)) files.set(address, { dueAt: 0, recording: null });
    if (files.get(address).dueAt <= performance.now()) load(address, files.get(address));
  }
}

export function recordingOf(sound) {
  const file = files.get(addresses()[sound]);
  return file ? file.recording : null;
}
