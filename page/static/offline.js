// The service worker, which keeps one whole version of the site for offline use. `wasm/build` puts
// VERSION and FILES in front of this. A new version takes over when a page asks it to, or once the
// old one's tabs are closed.

/* global VERSION, FILES */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other copies of the site may share this host, and so its caches. */
const FAMILY = `aleator ${service.registration.scope} `;
const CACHE = FAMILY + VERSION;

/** What one try has fetched is there for the next. Only the page itself has no version in its name. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  const fetching = FILES.map(async (file) => {
    if (file !== "./" && (await cache.match(file))) return;
    await cache.add(new Request(file, { cache: file === "./" ? "reload" : "default" }));
  });
  const results = await Promise.allSettled(fetching);
  if (results.some(({ status }) => status === "rejected")) throw new Error("a download failed");
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(VERSION)) throw new Error("the host has given the page of another build");
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(path, { cacheName: CACHE })) ?? fetch(request);
}

service.addEventListener("install", (event) => event.waitUntil(keepAll()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
service.addEventListener("message", () => service.skipWaiting());
