// The service worker, which keeps one whole version of the site for offline use. `wasm/build` puts
// VERSION and FILES in front of this. A new version takes over once the old one's tabs are closed.

/* global VERSION, FILES */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other copies of the site may share this host, and so its caches. */
const FAMILY = `aleator ${service.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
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
