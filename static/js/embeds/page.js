// Keeps an embed current by asking its own address, as often as the server says. It stores nothing, sends no cookie,
// and holds no connection open. While nobody can see it, it does not ask.

import { redraw, redrawn } from "../television/redraw.js";
import { now, setServerTime } from "../time.js";

const GIVE_UP_AFTER = 10_000;
const FIRST_RETRY = 1_000;
const LONGEST_RETRY = 15_000;
const FAILURES_UNSAID = 1;
const TIME_SLACK = 50;

const root = document.documentElement;
const main = document.querySelector("main");
let seen = "";
let failures = 0;
let isInView = true;
let wake = () => {};

async function ask() {
  const address = new URL(location.href);
  address.searchParams.set("seen", seen);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_AFTER);
  const asked = performance.now();
  try {
    const response = await fetch(address, { credentials: "omit", cache: "no-store", signal: timeout.signal });
    const roundTrip = performance.now() - asked;
    const version = response.headers.get("Floorcall-Version");
    if (!version || response.status >= 500) return null; // what is on show is better than an error
    keepTime(Number(response.headers.get("Floorcall-Now")), roundTrip);
    if (version !== seen) show(await response.text());
    seen = version;
    return Number(response.headers.get("Floorcall-Wait"));
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// A slow answer says little about the time, so the clock moves only if the answer proves it wrong.
function keepTime(serverNow, roundTrip) {
  if (Math.abs(serverNow + roundTrip / 2 - now()) > roundTrip / 2 + TIME_SLACK) setServerTime(serverNow, roundTrip);
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.documentElement.dataset.files !== root.dataset.files) return location.reload(); // the server was upgraded
  root.className = page.documentElement.className;
  document.title = page.title;
  for (const unwanted of page.querySelectorAll("noscript")) unwanted.remove();
  redraw(main, page.querySelector("main").innerHTML);
}

// A stream's clock keeps its shape, and shrinks to fit a small source.
function fit() {
  const scale = Math.min(1, innerWidth / main.offsetWidth, innerHeight / main.offsetHeight);
  main.style.transform = root.classList.contains("stream") ? `scale(${scale})` : "";
}

const isWatched = () => root.classList.contains("stream") || (isInView && !document.hidden);

async function follow() {
  for (;;) {
    const wait = await ask();
    failures = wait === null ? failures + 1 : 0;
    document.getElementById("offline").hidden = failures <= FAILURES_UNSAID;
    redrawn();
    root.toggleAttribute("data-asked", true);
    // At random, so that a crowd does not come back all at once after a restart.
    const retry = Math.min(FIRST_RETRY * 2 ** (failures - 1), LONGEST_RETRY) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, wait ?? retry));
    while (!isWatched()) await new Promise((resolve) => (wake = resolve));
  }
}

new IntersectionObserver((changes) => {
  isInView = changes.pop().isIntersecting;
  wake();
}).observe(root);
document.addEventListener("visibilitychange", () => wake());
new ResizeObserver(fit).observe(main);
addEventListener("resize", fit);
follow();
