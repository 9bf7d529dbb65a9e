// The chime at one minute and at each new level.

let audio, last;

function chime(...pitches) {
  if (!audio) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.28;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.5, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1.8);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.8);
  });
}

document.addEventListener("clock:read", ({ target, detail }) => {
  if (!target.matches(".tile")) return;
  if (last && detail.state === "running") {
    if (detail.stage.index !== last.stage.index || last.state === "ready") chime(523, 659, 784, 1047);
    else if (last.left > 60_000 && detail.left <= 60_000) chime(784, 784);
  }
  last = detail;
});

document.querySelector("#start").addEventListener("click", ({ currentTarget }) => {
  audio = audio || new AudioContext();
  if (currentTarget.hasAttribute("data-sound")) chime(784);
});
