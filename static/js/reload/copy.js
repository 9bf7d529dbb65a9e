// Keeps a copy of the tablet's page and its files, for worker.js to serve when the server cannot be reached.
// `data-reloads-offline` on the body says that there is one. Browsers allow this only over HTTPS or on localhost.

import { now } from "../time.js";

const COPIES = "tablet-copy-";
const WORKER = "/tablet-worker.js";
const SCOPES = ["/dealer/", "/tablet/"];
const GIVE_UP_AFTER = 30_000;
const LONGEST_PAUSE = 60_000;
// A file's address as a page, a module or a style sheet writes it: in quotes or brackets, and starting with / or a dot.
const ADDRESS = /["'(](\.{0,2}\/[\w./-]+\.\w+)["')]/g;

export const canKeepCopy = "serviceWorker" in navigator && "caches" in window;
export const isCopy = "offset" in document.documentElement.dataset;

async function startWorker(scope) {
  const { active, waiting, installing } = await navigator.serviceWorker.register(WORKER, { scope });
  const worker = active ?? waiting ?? installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The worker did not start.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

async function download(url) {
  const signal = AbortSignal.timeout?.(GIVE_UP_AFTER);
  const response = await fetch(url, { cache: "no-cache", redirect: "manual", priority: "low", signal });
  if (response.status === 404) return null; // some text only looked like an address
  if (!response.ok) throw new Error(`${url} was answered with ${response.status}.`);
  return { headers: response.headers, body: await response.blob() };
}

/** Adds to `files` every static file that `text` names, and those that they name. */
async function gather(text, base, files) {
  const named = [...text.matchAll(ADDRESS)].map(([, address]) => new URL(address, base).href);
  const follow = async (url) => {
    if (files.has(url) || !url.startsWith(`${location.origin}/static/`)) return;
    files.set(url, null);
    const file = await download(url);
    files.set(url, file);
    if (file && /\.(js|css)$/.test(url)) await gather(await file.body.text(), url, files);
  };
  await Promise.all(named.map(follow));
  return files;
}

const copyNames = async () => (await caches.keys()).filter((name) => name.startsWith(COPIES));

// The copy before this one stands until this one is whole.
async function makeCopy() {
  const [page] = await Promise.all([download(location.pathname), ...SCOPES.map(startWorker)]);
  const html = await page.body.text();
  const files = await gather(html, location.href, new Map());
  const older = await copyNames();
  const cache = await caches.open(COPIES + crypto.randomUUID());
  await Promise.all([...files].map(([url, file]) => file && cache.put(url, new Response(file.body, file))));
  const timeless = html.replace(/data-now="\d+"/, `data-offset="${now() - Date.now()}"`);
  await cache.put(location.pathname, new Response(timeless, page));
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** Once for each load of the page, trying until it has worked. */
export async function keepCopy() {
  document.body.toggleAttribute("data-reloads-offline", isCopy);
  for (let pause = 2_000; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      await makeCopy();
      return document.body.toggleAttribute("data-reloads-offline", true);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

export async function dropCopy() {
  await Promise.all((await copyNames()).map((name) => caches.delete(name)));
}
