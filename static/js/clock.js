// Counts down from a timeline that the server has already put into words, and rolls into the next level by itself.
// `data-clock="name"` shows one reading; `data-clock-if="name"` hides an element while that reading is empty.

import { now } from "./time.js";

const MINUTE = 60_000;
const parsed = new WeakMap();
const formatters = new Map(); // by time zone

function timelineOf(holder) {
  const text = holder.dataset.timeline;
  if (!parsed.has(holder) || parsed.get(holder).text !== text) parsed.set(holder, { text, timeline: JSON.parse(text) });
  return parsed.get(holder).timeline;
}

function countdown(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

// Making a formatter is slow, and the time of day is asked for five times a second.
function hourIn(timeZone, moment) {
  if (!formatters.has(timeZone)) {
    formatters.set(timeZone, new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", timeZone }));
  }
  return formatters.get(timeZone).format(moment);
}

// The three levels after this stage, as "level-1", "blinds-1" and so on.
function levelsAfter(stages, stage) {
  const words = {};
  const later = stages.filter((one) => one.index > stage.index && !one.is_break);
  for (const step of [1, 2, 3]) {
    const { name = "", blinds = "" } = later[step - 1] || {};
    Object.assign(words, { [`level-${step}`]: name, [`blinds-${step}`]: blinds });
  }
  return words;
}

// A mixed or limit level's further lines, as "detail-1" and so on, and the amounts of each game as "stakes-0".
function mixedWords({ game = "", details = [], by_game: byGame = [], no_blinds: noBlinds }) {
  const words = { game, measure: noBlinds ? "big bets" : "big blinds", "short-measure": noBlinds ? "bets" : "BB" };
  details.forEach((line, index) => (words[`detail-${index + 1}`] = line));
  byGame.forEach((line, index) => (words[`stakes-${index}`] = line.replace(/ (?=[\d/])/g, "\u00a0")));
  return { ...words, "start-at": noBlinds ? `${game}:` : "blinds start at", details: details.join(" · ") };
}

function read(timeline) {
  const elapsed = timeline.since === null ? 0 : Math.max(0, now() - timeline.since);
  const { stages } = timeline;
  const stage = stages.find((one) => one.ends > elapsed) || stages[stages.length - 1];
  const left = stage.ends - elapsed;
  const until = (moment) => (moment !== null && moment > elapsed ? countdown(moment - elapsed) : "");
  const backAt = stage.is_break && timeline.since !== null;
  const closed = !timeline.entry_open || (timeline.entry_closes !== null && timeline.entry_closes <= elapsed);
  const words = {
    time: countdown(left),
    name: stage.name,
    paused: timeline.standing || "Paused",
    blinds: stage.blinds,
    ante: stage.ante,
    next: stage.next,
    "colour-up": stage.colour_up,
    "new-deck": stage.new_deck && stage.length - left < 3 * MINUTE ? "yes" : "",
    "back-at": backAt ? hourIn(timeline.time_zone, timeline.since + stage.ends) : "",
    "break-in": stage.is_break ? "" : until(stage.break_starts),
    "break-is-optional": timeline.optional_breaks.includes(stage.break_starts) ? "yes" : "",
    "no-more-breaks": timeline.has_breaks && !stage.is_break && stage.break_starts === null ? "yes" : "",
    "entry-closes-in": closed ? "" : until(timeline.entry_closes),
    entry: closed ? "Closed" : "Open",
    ...levelsAfter(stages, stage),
    ...mixedWords(stage),
    get "time-of-day"() {
      return hourIn(timeline.time_zone, now());
    },
  };
  return { state: timeline.state, stage, left, words };
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function show(scope, reading) {
  const { state, stage, left, words } = reading;
  scope.dataset.state = state;
  scope.dataset.stage = stage.is_break ? "break" : "level";
  if (stage.details) scope.dataset.lines = Math.min(stage.details.length + (stage.ante ? 1 : 0), 3);
  else delete scope.dataset.lines;
  scope.toggleAttribute("data-as-planned", words.paused !== "Paused");
  scope.toggleAttribute("data-last-minute", left <= MINUTE);
  for (const element of scope.querySelectorAll("[data-clock]")) setText(element, words[element.dataset.clock] || "");
  for (const element of scope.querySelectorAll("[data-clock-if]")) element.hidden = !words[element.dataset.clockIf];
  for (const element of scope.querySelectorAll("[data-in-big-blinds]")) {
    setText(element, Math.round(element.dataset.inBigBlinds / stage.big_blind).toLocaleString("en"));
  }
  scope.dispatchEvent(new CustomEvent("clock:read", { bubbles: true, detail: reading }));
}

export function tick() {
  for (const holder of document.querySelectorAll("[data-timeline]")) {
    show(holder.closest("[data-clock-scope]"), read(timelineOf(holder)));
  }
  for (const notice of document.querySelectorAll("[data-until]")) notice.hidden = now() > notice.dataset.until;
  for (const timer of document.querySelectorAll("[data-since]")) setText(timer, countdown(now() - timer.dataset.since));
  for (const timer of document.querySelectorAll("[data-left]")) setText(timer, countdown(timer.dataset.left - now()));
}

tick();
setInterval(tick, 200);
document.addEventListener("htmx:afterSwap", tick);
