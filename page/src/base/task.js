// Work that can be called off at any moment.

import { notify } from "./notice.js";
import { capital } from "./words.js";

/** @param {unknown} error */
export function messageOf(error) {
  return capital(error instanceof Error ? error.message : String(error));
}

/** Runs one job at a time: starting another calls off the one before. */
export class Task {
  #controller = new AbortController();

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {(message: string) => void} onFailure
   */
  start(job, onFailure = (message) => notify(message, "error")) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    job(signal).catch((error) => signal.aborted || onFailure(messageOf(error)));
  }

  cancel() {
    this.#controller.abort();
  }
}

/**
 * Waits for something, unless the signal comes first. `begin` returns what undoes it, and that is
 * called either way.
 * @template T
 * @param {AbortSignal} signal
 * @param {(done: (value: T) => void) => () => void} begin
 * @returns {Promise<T>}
 */
export function waitFor(signal, begin) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      undo();
      reject(signal.reason);
    };
    const undo = begin((value) => {
      signal.removeEventListener("abort", abort);
      undo();
      resolve(value);
    });
    signal.addEventListener("abort", abort, { once: true });
  });
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export function sleep(ms, signal) {
  return waitFor(signal, (done) => {
    const timer = setTimeout(done, ms);
    return () => clearTimeout(timer);
  });
}
