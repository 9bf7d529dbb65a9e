// Asks the server for a part of a page.

const GIVE_UP_AFTER = 8_000;
const UNAVAILABLE = [502, 503, 504];

export const pause = () => new Promise((resolve) => setTimeout(resolve, 1_000));

/** Resolves to its HTML, which may be a refusal in words, or to null if no answer came. */
export async function read(url, unavailable = UNAVAILABLE) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_AFTER);
  try {
    const response = await fetch(url, { signal: timeout.signal, headers: { "HX-Request": "true" } });
    return unavailable.includes(response.status) ? null : await response.text();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Await it before a reload that nobody asked for. One that is lost leaves the browser's error page, which never retries. */
export async function serverAnswers() {
  // Its 503 may only mean a full disk, with which pages still load.
  while ((await read("/healthz", [502, 504])) === null) await pause();
}

export const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
