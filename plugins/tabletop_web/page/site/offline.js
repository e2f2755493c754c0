// The service worker: answers from what downloads.js has kept, so that the site works offline.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", location.href);
const STORE_NAME = `tabletop ${ROOT.pathname}`; // as in places.js
const PATIENCE = 1500; // milliseconds, with a network that may be dead

/** @param {Request | URL} wanted */
const kept = (wanted) => caches.match(wanted, { cacheName: STORE_NAME });

/** Only this page changes under its name, so only it is asked of the network first. */
async function frontPage(/** @type {Request} */ request) {
  const [fresh, old] = [fetch(request, { cache: "no-cache" }), await kept(ROOT)];
  if (!old) return fresh;
  const late = new Promise((wake) => setTimeout(wake, PATIENCE));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  return answer instanceof Response && answer.status < 400 ? answer : old;
}

scope.addEventListener("install", () => void scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(ROOT.pathname.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path))
    event.respondWith(frontPage(request));
  else event.respondWith(kept(request).then((answer) => answer ?? fetch(request)));
});
