// Asks the server for a part of a page.

const GIVE_UP_AFTER = 8_000;
const UNAVAILABLE = [502, 503, 504];

export const pause = () => new Promise((resolve) => setTimeout(resolve, 1_000));

/** Resolves to its HTML, which may be a refusal in words, or to null if no answer came. */
export async function read(url) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_AFTER);
  try {
    const response = await fetch(url, { signal: timeout.signal, headers: { "HX-Request": "true" } });
    return UNAVAILABLE.includes(response.status) ? null : await response.text();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
