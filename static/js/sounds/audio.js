// Plays one sound: the house's own file if this browser could fetch and decode it, and otherwise the built-in one.

import { playTune } from "./tunes.js";

const LONGEST = 15; // seconds. The server refuses a longer file, but a file can misstate its length
const GIVE_UP_AFTER = 60_000;

export const audio = new AudioContext();

export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Resolves to a file's bytes, or to null if they did not come. */
export async function download(address) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_AFTER);
  try {
    const response = await fetch(address, { signal: timeout.signal });
    return response.ok ? await response.arrayBuffer() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to a recording, or to null if this browser cannot play the file. */
export const decode = (bytes) => audio.decodeAudioData(bytes).catch(() => null);

function playRecording(recording, output) {
  const source = audio.createBufferSource();
  const seconds = Math.min(recording.duration, LONGEST);
  source.buffer = recording;
  source.connect(output);
  source.start(0, 0, seconds);
  return seconds;
}

/** `loudness` is from 0 to 1. Returns the seconds that it lasts, and a function to call then, or to cut it short. */
export function play(sound, recording, loudness) {
  const output = audio.createGain();
  output.gain.value = loudness;
  output.connect(audio.destination);
  const seconds = recording ? playRecording(recording, output) : playTune(sound, output);
  return { seconds, stop: () => output.disconnect() };
}
