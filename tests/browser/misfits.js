// Lists what is too small to tap, cut off, or on top of something else on a tablet. A name may end in an ellipsis.
() => {
  const SOLID = "button, header > *, .announcement, .bet, .middle > *, .notice, .prompt, .tape li, output, .you, #offline";
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const name = (one) => one.id || `${one.className} “${one.innerText.trim().replace(/\s+/g, " ").slice(0, 30)}”`;
  const box = (one) => one.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 3 && a.bottom < b.bottom + 3;
  const faults = [];

  const solids = shown(SOLID).filter((one) => !one.closest("#toast, dialog") && box(one).height);
  for (const [index, one] of solids.entries()) {
    const own = box(one);
    if (one.matches("button") && Math.min(own.width, own.height) < 55.5) faults.push(`${name(one)} is small`);
    if (!within(own, { left: 0, top: 0, right: innerWidth, bottom: innerHeight })) faults.push(`${name(one)} is off the screen`);
    const under = solids.slice(index + 1).filter((other) => !one.contains(other) && meet(own, box(other)));
    faults.push(...under.map((other) => `${name(one)} meets ${name(other)}`));
  }
  for (const felt of shown(".middle, .middle .pots")) if (felt.scrollHeight > felt.clientHeight + 1) faults.push("the felt scrolls");

  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement.closest(`${SOLID}, .state`);
    const isName = text.parentElement.closest(".clip, .tape, .last");
    if (isName || !holder || !text.data.trim() || !text.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    const range = new Range();
    range.selectNode(text);
    const [words, room] = [box(range), box(holder)];
    const spills = holder.matches("header > *, .middle > p") ? words.left < room.left - 1 || words.right > room.right + 1 : !within(words, room);
    if (spills) faults.push(`“${text.data.trim()}” spills out of ${name(holder.closest(".chair") ?? holder)}`);
  }
  return faults;
}
