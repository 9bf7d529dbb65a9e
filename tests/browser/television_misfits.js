// Lists the text on a television that is cut off, off the screen, over something else, or too small to read.
// A name may end in an ellipsis, a list may have more on its other pages, and the ticker may run off the screen.
() => {
  // Of the largest 16:9 picture that the screen holds.
  const shorter = Math.min(innerWidth, innerHeight, (Math.max(innerWidth, innerHeight) * 9) / 16);
  const [SLACK, SMALLEST, SHORTEST_NAME] = [shorter / 500, shorter * 0.016, 3]; // pixels, pixels and ems
  const box = (one) => one.getBoundingClientRect();
  const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  const within = (a, b) => across(a, b) > a.right - a.left - SLACK && down(a, b) > a.bottom - a.top - SLACK;
  const ancestors = (one) => (one === document.body ? [] : [one, ...ancestors(one.parentElement)]);
  const faults = new Set();

  // Returns the part that can be seen.
  function inspect(name, node, area, size) {
    for (const one of ancestors(node.parentElement)) {
      const style = getComputedStyle(one);
      if (style.display === "contents" || style.display === "inline") continue;
      if (style.overflowX === "visible" && !one.matches(".display, .tile")) continue;
      const room = box(one);
      if (style.textOverflow === "ellipsis" && one.scrollWidth > one.clientWidth) {
        if (room.width < SHORTEST_NAME * size && area.left < innerWidth) faults.add(`${name} has no room`);
        area = { ...area, right: Math.min(area.right, room.right) };
        if (area.right <= area.left) return null;
      }
      if (one.matches("[data-pages]") && across(area, room) <= 0) return null;
      if (!within(area, room)) faults.add(`${name} is cut off by ${one.localName}.${one.className}`);
    }
    if (!within(area, { left: 0, top: 0, right: innerWidth, bottom: innerHeight })) faults.add(`${name} is off the screen`);
    if (size && size < SMALLEST) faults.add(`${name} is too small`);
    return { name, node, area };
  }

  const seen = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest("svg, .moves") || !holder.checkVisibility({ visibilityProperty: true })) continue;
    const [range, size] = [new Range(), parseFloat(getComputedStyle(holder).fontSize)];
    range.selectNode(text);
    for (const { left, right, top, bottom, width } of range.getClientRects()) {
      const descent = /[gjpqy,]/.test(text.data) ? 0.15 : 0.24; // a line's box is taller than its letters
      const ink = { left, right, top: top + size * 0.24, bottom: bottom - size * descent };
      if (width > SLACK) seen.push(inspect(`“${text.data.trim().slice(0, 30)}”`, text, ink, size));
    }
  }
  for (const picture of document.querySelectorAll("#stage svg, #stage img")) {
    const { left, right, top, bottom, width } = box(picture);
    if (width) seen.push(inspect(`a picture (${picture.classList})`, picture, { left, right, top, bottom }, 0));
  }

  const shown = seen.filter(Boolean);
  for (const [index, one] of shown.entries()) {
    for (const other of shown.slice(index + 1)) {
      if (one.node !== other.node && across(one.area, other.area) > SLACK && down(one.area, other.area) > SLACK) faults.add(`${one.name} meets ${other.name}`);
    }
  }
  for (const list of document.querySelectorAll("[data-rows] > ol")) {
    const hasRows = list.parentElement.firstElementChild.content.children.length;
    if (hasRows && list.checkVisibility() && !list.children.length) faults.add(`${list.parentElement.className} is blank`);
  }
  return [...faults];
}
