// The director's page of sounds: plays each as a television would, and sends a file as soon as it is chosen.

import { hideToast, showToast } from "../messages.js";
import { audio, decode, download, play } from "./audio.js";

let playing = null;

const refuse = (message) => showToast({ ok: false, message });

function stop() {
  if (!playing) return;
  playing.sound?.stop();
  playing.button.textContent = "Listen";
  playing = null;
}

async function listen(button) {
  const { listen: name, address } = button.dataset;
  const mine = (playing = { button });
  button.textContent = "Stop";
  audio.resume();
  const bytes = address && (await download(address));
  const recording = bytes && (await decode(bytes));
  if (playing !== mine) return;
  if (address && !recording) {
    stop();
    const undecodable = "This browser cannot play that file. A television that cannot plays the built-in sound.";
    return refuse(bytes ? undecodable : "That file could not be fetched. Check the connection, or reload the page.");
  }
  mine.sound = play(name, recording, 1);
  setTimeout(() => playing === mine && stop(), mine.sound.seconds * 1000 + 300);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-listen]");
  if (!button) return;
  const wasPlaying = playing?.button === button;
  stop();
  hideToast();
  if (!wasPlaying) listen(button);
});

document.addEventListener("change", ({ target }) => {
  const [file] = target.files ?? [];
  if (!file) return;
  if (file.size > target.form.dataset.mostBytes) {
    target.value = "";
    return refuse(target.form.dataset.tooLarge);
  }
  showToast({ ok: true, message: "Sending the file…" });
  target.form.requestSubmit();
});

// An iPhone's silent switch would otherwise mute it.
if (navigator.audioSession) navigator.audioSession.type = "playback";
