// Keeps the currency to that of the time zone's country, until somebody picks one.

const zones = document.querySelector("[name=time_zone]");
const currencies = document.querySelector("[name=currency]");
const usedIn = (territory) => [...currencies.options].find(({ dataset }) => dataset.territories?.split(" ").includes(territory))?.value;
const ofZone = () => usedIn(zones.selectedOptions[0].dataset.territory);
let picked = Boolean(ofZone()) && ofZone() !== currencies.value;

/** A zone that belongs to no country, such as UTC, goes by `territory`. */
export function followZone(territory) {
  if (!picked) currencies.value = ofZone() ?? usedIn(territory) ?? currencies.value;
}

zones.addEventListener("change", () => followZone());
currencies.addEventListener("change", () => (picked = true));
