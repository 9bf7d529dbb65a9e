// A USB or Bluetooth number pad. A line such as 700+3 is said when Enter is pressed.

import { showToast } from "../messages.js";
import { sheet, sheetBody, showSheet } from "../sheets.js";
import * as says from "./says.js";
import { chairAt, main, mode } from "./table.js";

const LONGEST = 40;
const SIGNS = { NumpadAdd: "+", NumpadSubtract: "-", NumpadMultiply: "*", NumpadDivide: "/", NumpadDecimal: ".", NumpadComma: "." };
const WINNERS = /^\/(?<side>\/?)(?<high>\d+(\+\d+)*)(-(?<low>\d+(\+\d+)*))?$/;

const seats = (text) => (text ? text.split("+").map(Number) : []);
const click = (selector) => main.querySelector(selector)?.click();

/** Every other button on the screen, in a sheet, where the pad can reach it. */
function listButtons() {
  const others = [...main.querySelectorAll("button:enabled:not(.chair, .spot, #keys *), #key-cards")].filter((one) => one.offsetParent);
  showSheet('<h2 id="sheet-title">Choose with + and −, then Enter</h2><div class="choices"></div>');
  for (const other of others) {
    const choice = Object.assign(document.createElement("button"), { type: "button", textContent: other.innerText });
    choice.addEventListener("click", () => {
      sheet.close();
      other.click();
    });
    sheetBody.querySelector(".choices").append(choice);
  }
}

const ZERO = [/^0$/, listButtons];
const EITHER_MODE = [
  [/^-$/, () => says.undo()],
  [/^\+$/, () => click("#correct")],
  [/^\.\.(?<seat>\d+)$/, ({ seat }) => says.openPlayer(seat)],
  [/^\*\*(?<seat>\d+)$/, ({ seat }) => click(`#spot-${seat}`)],
  [/^\*\*$/, () => click(".oval.between .corner.right button")],
  [/^\.$/, () => click("[data-template='call-floor']")],
];
const LINES = {
  action: [
    ZERO,
    [/^$/, says.street],
    [/^(?<seat>\d+)$/, ({ seat }) => says.called(seat)],
    [/^(?<amount>[1-9]\d*)\+(?<seat>\d+)$/, ({ seat, amount }) => says.bet(seat, amount)],
    [/^\+(?<seat>\d+)$/, ({ seat }) => says.betSize(seat, main.querySelector("[data-does='most']") ? "most" : "least")],
    [/^(?<amount>\d*)\*(?<seat>\d+)$/, ({ seat, amount }) => says.allIn(seat, amount)],
    [/^(?<amount>\d*)-(?<seat>\d+)$/, ({ seat, amount }) => says.lost(seat, amount)],
    [/^\/$/, says.allFold],
    [WINNERS, ({ side, high, low }) => says.won(side ? "side-pot" : "won", seats(high), seats(low))],
    [/^\.(?<seat>\d+)$/, ({ seat }) => says.out(seat)],
    [/^\*$/, () => says.openOverHand("whatHappened")],
    ...EITHER_MODE,
  ],
  seats: [ZERO, [/^$/, () => click(".bar .primary")], [/^(?<seat>\d+)$/, ({ seat }) => says.openPlayer(seat)], ...EITHER_MODE],
};

let line = "";

export const typedLine = () => line;

function set(next) {
  line = next.slice(0, LONGEST);
  document.dispatchEvent(new Event("keys:changed"));
}

function enter() {
  const said = line;
  const [pattern, say] = LINES[mode()].find(([one]) => one.test(said)) ?? [];
  const parts = pattern?.exec(said).groups ?? {};
  set("");
  if (!say) return showToast({ ok: false, message: `“${said}” means nothing here, so nothing was entered.` });
  if (parts.seat && !chairAt(parts.seat)) return showToast({ ok: false, message: `This table has no seat ${parts.seat}.` });
  say(parts);
}

function inSheet(key, event) {
  if (event.target.matches("input:not([inputmode], [type='checkbox'], [type='radio'])")) return; // words are being typed
  const all = [...sheetBody.querySelectorAll("button:enabled, input:not([type='hidden'])")];
  const controls = all.filter((one) => one.offsetParent && !one.matches(".keypad [data-key]"));
  const at = controls.indexOf(document.activeElement);
  if (key === "+") controls[(at + 1) % controls.length]?.focus();
  else if (key === "-") controls[at > 0 ? at - 1 : controls.length - 1]?.focus();
  else if (key === "*") controls[at]?.click();
  else if (key === "/") sheet.close();
  else if (/^\d$/.test(key) && !event.target.matches("[inputmode]")) return sheetBody.querySelector(".typing")?.focus();
  else return;
  event.preventDefault();
}

// The key's place is read before its meaning, so that Num Lock makes no difference.
document.addEventListener("keydown", (event) => {
  const key = SIGNS[event.code] ?? event.code?.match(/^Numpad(\d)$/)?.[1] ?? event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || !mode()) return;
  if (sheet.open) return inSheet(key, event);
  const pressesAButton = !line && event.code === "Enter" && event.target.matches("button:focus-visible");
  if (/^[\d+\-*/.]$/.test(key)) set(line + key);
  else if (key === "Backspace") set(line.slice(0, -1));
  else if (key === "Escape") set("");
  else if (key !== "Enter" || pressesAButton) return;
  else if (!event.repeat) enter();
  event.preventDefault();
});
