// The service worker of /dealer/ and /tablet/. It asks the server first, and answers from the copy that copy.js keeps
// only when the server cannot be reached. It is a classic script, which more browsers run as a worker than a module.

const COPIES = "tablet-copy-";
const TABLE_PAGE = /^\/dealer\/\d+\/$/;
const BOOKMARK = "/tablet/";
const ANSWER_WITHIN = 4_000;
const UNAVAILABLE = [502, 503, 504];
const REFUSED = [403, 404];

// Pages that came from the copy take their files from it too: those match, and need no wait for each import.
const copiedPages = new Set();

/** The newest whole copy. Its page is written last. */
async function findCopy() {
  for (const name of (await caches.keys()).filter((one) => one.startsWith(COPIES)).reverse()) {
    const cache = await caches.open(name);
    const page = (await cache.keys()).map(({ url }) => new URL(url).pathname).find((path) => TABLE_PAGE.test(path));
    if (page) return { name, cache, page };
  }
}

async function copyOf(url) {
  return (await findCopy())?.cache.match(url, { ignoreVary: true });
}

/** With nothing in the copy, the browser gets what it would have without a worker, however long that takes. */
async function serverFirst(asked, fromCopy) {
  const whole = asked.then(async (response) => {
    if (UNAVAILABLE.includes(response.status)) return null;
    await response.clone().arrayBuffer(); // the wifi may go halfway through
    return response;
  });
  const tooLate = new Promise((resolve) => setTimeout(resolve, ANSWER_WITHIN));
  return (await Promise.race([whole.catch(() => null), tooLate])) ?? (await fromCopy().catch(() => null)) ?? asked;
}

// A revoked tablet is redirected to a new code, and signed-out staff to the sign-in page.
async function dropIfRefused(response, path) {
  if (response.type !== "opaqueredirect" && !REFUSED.includes(response.status)) return;
  for (let copy; (copy = await findCopy())?.page === path; ) await caches.delete(copy.name);
}

function tablePage(event, path) {
  const asked = fetch(event.request);
  event.waitUntil(asked.then((response) => dropIfRefused(response, path)).catch(() => {}));
  return serverFirst(asked, async () => {
    const page = await copyOf(path);
    if (page && event.resultingClientId) copiedPages.add(event.resultingClientId);
    return page;
  });
}

function bookmark({ request }) {
  return serverFirst(fetch(request), async () => {
    const copy = await findCopy();
    return copy && Response.redirect(copy.page);
  });
}

async function file({ request, clientId }) {
  const copied = copiedPages.has(clientId) && (await copyOf(request.url));
  return copied || serverFirst(fetch(request), () => copyOf(request.url));
}

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser has such routes, a tap does not wait for this worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
});

addEventListener("fetch", (event) => {
  const { method, mode, destination, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (method !== "GET" || origin !== location.origin) return;
  if (mode === "navigate" && TABLE_PAGE.test(pathname)) event.respondWith(tablePage(event, pathname));
  else if (mode === "navigate" && pathname === BOOKMARK) event.respondWith(bookmark(event));
  // A script's own fetch has no destination. That is how copy.js gets the server's files, and never the copy's.
  else if (destination && pathname.startsWith("/static/")) event.respondWith(file(event));
});
