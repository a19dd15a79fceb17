// Getting the site ready for offline use, and saying how that stands. `offline.js` is the worker.

import { byId } from "./base/dom.js";
import { hasNotice, notify } from "./base/notice.js";

/** After a failure it is tried again, each time after twice as long. */
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 300_000];

let retryMs = FIRST_RETRY_MS;

/** @param {string} words They stay in Settings. */
function showStanding(words) {
  Object.assign(byId("offline-use"), { hidden: false, textContent: words });
  return words;
}

/** @param {ServiceWorker} worker */
function offerNewBuild(worker) {
  showStanding("A new version is ready, and opens once all of the board's tabs are closed.");
  notify(
    "A new version of the board is ready.",
    "news",
    () => worker.postMessage("take over"),
    "Load it",
  );
}

/** @param {ServiceWorker} worker @returns {Promise<boolean>} Whether it has got all its files. */
function installed(worker) {
  return new Promise((done) => {
    const look = () =>
      ["parsed", "installing"].includes(worker.state) || done(worker.state !== "redundant");
    worker.addEventListener("statechange", look);
    look();
  });
}

/** @returns {Promise<boolean>} Whether nothing is left to fetch. */
async function install() {
  const registration = await navigator.serviceWorker.register("offline.js");
  const old = registration.active;
  if (old) {
    showStanding("The board works offline.");
    // Offline, there is no asking for a new build.
    await registration.update().catch(() => {});
  } else {
    showStanding("The files for offline use are being fetched.");
  }
  const worker = registration.installing ?? registration.waiting;
  if (!worker) return Boolean(old);
  if (!(await installed(worker))) return false;
  if (old) offerNewBuild(worker);
  // A message that is on show matters more, and Settings has this one too.
  else if (showStanding("The board works offline.") && !hasNotice()) {
    notify("The board now works offline too.");
  }
  return true;
}

async function keepTrying() {
  if (await install().catch(() => false)) return;
  if (!navigator.serviceWorker.controller) {
    const words = showStanding(
      "The board does not work offline yet: a download failed. It is being tried again.",
    );
    if (retryMs === FIRST_RETRY_MS && !hasNotice()) notify(words);
  }
  setTimeout(keepTrying, retryMs);
  retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
}

export function prepareForOffline() {
  if (!navigator.serviceWorker) {
    showStanding(
      "The board cannot work offline here: that needs HTTPS, and a browser that allows it.",
    );
    return;
  }
  let isControlled = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // The old build's files are gone. All work is saved, so a reload loses nothing.
    if (isControlled && byId("unsaved").hidden) location.reload();
    isControlled = true;
  });
  keepTrying();
}
