// The one tap that a browser demands before it fills the screen or makes a sound.

const start = document.querySelector("#start");

start.addEventListener("click", () => {
  start.hidden = true;
  document.body.classList.add("awake");
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
});

document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) return;
  start.hidden = false;
  document.body.classList.remove("awake");
});
