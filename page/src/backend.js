// How requests reach the engine under `aleator serve`. The static build has another file in this
// one's place, with the engine in workers.

/** @import { Backend } from "./types.js" */

/** @type {Backend} */
export const backend = {
  isInBrowser: false,
  absence:
    "The server has stopped. Your game is safe, and goes on when “aleator serve” runs again.",

  async send(route, body, signal, onLine) {
    const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(() => {});
    if (!response) return false;
    if (!response.ok || !response.body) {
      onLine(JSON.stringify({ error: await response.text() }));
      return true;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unfinished = ""; ;) {
      const chunk = await reader.read().catch(() => {});
      if (!chunk || chunk.done) return Boolean(chunk);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      lines.forEach((line) => onLine(line));
    }
  },
};
