// Keeps a room display or a tablet from sleeping. Browsers allow this only over HTTPS or on localhost.

function stayAwake() {
  if (!document.hidden && navigator.wakeLock) navigator.wakeLock.request("screen").catch(() => {});
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
