// Dresses the page in the house's look, whenever that changes. The server has already dressed it for its first paint.

const RETRY_AFTER = 5_000;
const { style } = document.body;
const retries = new Map(); // timers, by picture
let worn = null;

// A style never asks twice for a picture that failed, so it is given each one afresh once that has arrived.
function load(name, address, look) {
  const picture = new Image();
  picture.onload = () => {
    if (look !== worn) return;
    style.setProperty(`--${name}`, `url(${address}#arrived)`);
    style.removeProperty(`--${name}-missing`);
  };
  picture.onerror = () => {
    if (look !== worn) return;
    style.setProperty(`--${name}`, "none");
    style.setProperty(`--${name}-missing`, "none");
    const again = () => load(name, address, look);
    retries.set(name, setTimeout(again, RETRY_AFTER));
  };
  picture.src = address;
}

function dress() {
  const holder = document.querySelector("[data-look]");
  if (!holder || (worn && worn.style === holder.dataset.look)) return;
  worn = { style: holder.dataset.look };
  style.cssText = worn.style;
  for (const name of ["logo", "background"]) {
    clearTimeout(retries.get(name));
    if (holder.dataset[name]) load(name, holder.dataset[name], worn);
  }
}

dress();
document.addEventListener("live:changed", dress);
