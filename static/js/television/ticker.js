// Runs the ticker's messages across the screen, unless they fit. It is one animation of a transform, which costs no
// layout and no painting, and which starts again only if the words or the screen change.

const HEIGHTS_A_SECOND = 1.6; // of the strip

let running = { of: "", track: null, animation: null };

function stop() {
  if (running.animation) running.animation.cancel();
  running = { of: "", track: null, animation: null };
}

function run() {
  const strip = document.querySelector("#ticker");
  if (!strip) return stop();
  const track = strip.firstElementChild;
  const messages = [...track.firstElementChild.children].filter((message) => !message.hidden);
  strip.hidden = !messages.length; // they can end while the server is out of reach
  if (strip.hidden) return stop();

  const last = messages[messages.length - 1];
  for (const message of messages) message.classList.toggle("last", message === last);
  const needs = last.firstElementChild.offsetLeft + last.firstElementChild.offsetWidth - messages[0].offsetLeft;
  const moves = needs > strip.clientWidth - strip.clientHeight;
  strip.classList.toggle("moves", moves);
  if (!moves) return stop();

  const { offsetWidth: width } = track.firstElementChild;
  const of = [width, ...messages.map((message) => message.textContent)].join("\n");
  if (of === running.of && track === running.track) return;
  stop();
  const duration = (1000 * width) / (HEIGHTS_A_SECOND * strip.clientHeight);
  const steps = { transform: ["translateX(0)", "translateX(-50%)"] };
  const animation = track.animate(steps, { duration, iterations: Infinity, delay: 2_000 });
  running = { of, track, animation };
}

run();
setInterval(run, 1_000);
addEventListener("resize", run);
document.addEventListener("live:changed", run);
