// How requests reach the engine in the static build: each goes to an idle worker.
//
// A page with no special headers cannot share memory with a worker, and so cannot tell it to stop.
// A worker whose answer is no longer wanted is therefore ended, and another takes its place.

/** @import { Backend } from "../src/types.js" */
import { Unavailable, download, fetchFile } from "./downloads.js";
import { prepareForOffline } from "./installing.js";

/** An unwanted call that ends within this time keeps its worker. */
const GRACE_MS = 250;
const MOST_IDLE = 3;
/** The files for offline use wait so long, to leave the line free for the first move. */
const OFFLINE_DELAY_MS = 3000;
const THINKING_ROUTES = ["play", "search", "tutor", "review", "rollout", "mate", "cube"];

/** @typedef {{ worker: Worker, thinks: boolean, isBroken: boolean }} Helper */

/** @type {Helper[]} */
const idle = [];
/** @type {Map<string, ArrayBuffer>} The networks that have been fetched, by path. */
const files = new Map();
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
let onEngineStarted = () => {};
const engineStarted = new Promise((done) => (onEngineStarted = () => done(null)));

/** @param {ArrayBuffer} bytes */
async function compile(bytes) {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const causes = "WebAssembly is switched off or too old here, or the engine's file is damaged";
    throw new Error(`${causes} (${cause})`, { cause });
  }
}

/** Throws the reason why a worker has not started. */
async function explainWorker() {
  await fetchFile("worker.js");
  throw new Error("the browser does not let the engine's worker run");
}

/** @param {WebAssembly.Module} module @returns {Helper} */
function startHelper(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const helper = { worker, thinks: false, isBroken: false };
  worker.addEventListener("error", () => (helper.isBroken = true));
  worker.postMessage({ module, files });
  return helper;
}

/**
 * A worker that has thought before has its networks and tables at hand, so it is kept for that.
 * @param {WebAssembly.Module} module
 * @param {boolean} thinks
 */
function takeHelper(module, thinks) {
  const index = idle.findLastIndex((helper) => helper.thinks === thinks);
  const helper = idle.splice(index, 1)[0] ?? startHelper(module);
  helper.thinks ||= thinks;
  // So that no click has to wait for a worker to start.
  if (thinks && idle.length === 0) idle.push(startHelper(module));
  return helper;
}

/**
 * @param {Helper} helper
 * @param {{ route: string, body: ArrayBuffer }} request
 * @param {AbortSignal} signal
 * @param {(line: string) => void} onLine
 * @returns {Promise<boolean>} Whether it ran to its end.
 */
function run({ worker, isBroken }, request, signal, onLine) {
  return new Promise((resolve, reject) => {
    if (isBroken) return void explainWorker().catch(reject);
    signal.addEventListener("abort", () => setTimeout(resolve, GRACE_MS, false), { once: true });
    worker.onerror = () => explainWorker().catch(reject);
    worker.onmessage = ({ data }) => {
      if (data.line) onLine(data.line);
      else if (data.fault) reject(new Error(`the engine has failed: ${data.fault}`));
      else if (!data.lacks) resolve(true);
      else {
        const again = (/** @type {ArrayBuffer} */ bytes) =>
          worker.postMessage({ files: files.set(data.lacks, bytes), request });
        Promise.resolve(files.get(data.lacks) ?? download(data.lacks, "The engine's network")).then(
          again,
          reject,
        );
      }
    };
    worker.postMessage({ request });
  });
}

/** @type {Backend} */
export const backend = {
  isInBrowser: true,
  absence:
    "The engine could not be downloaded. Your game is safe, and goes on once you are online.",

  async send(route, body, signal, onLine) {
    let helper;
    let isDone = false;
    try {
      compiled ??= download("aleator.wasm", "The engine").then(compile);
      const module = await compiled.catch((error) => {
        compiled = undefined;
        throw error;
      });
      onEngineStarted();
      const request = { route, body: await body.arrayBuffer() };
      signal.throwIfAborted();
      helper = takeHelper(module, THINKING_ROUTES.includes(route));
      isDone = await run(helper, request, signal, onLine);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
    } finally {
      if (helper && isDone && idle.length < MOST_IDLE) idle.push(helper);
      else helper?.worker.terminate();
    }
    return isDone;
  },
};

// A board in someone else's page should not fill the reader's disk.
if (window === window.top) {
  engineStarted.then(() => setTimeout(prepareForOffline, OFFLINE_DELAY_MS));
}
