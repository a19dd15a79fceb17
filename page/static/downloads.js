// Fetching the engine and its networks, with their progress shown.

import { byId } from "./base/dom.js";

/** A download that is over sooner is not shown. */
const QUIET_MS = 300;

/** The network or the host is down, so trying again may help. */
export class Unavailable extends Error {}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const running = new Map();

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => {});
  if (response?.ok) return response;
  if (!response || response.status >= 500 || [408, 429].includes(response.status)) {
    throw new Unavailable(path);
  }
  throw new Error(`the site lacks its file ${path} (error ${response.status})`);
}

/** @param {string} path @param {string} title */
async function fetchShowingProgress(path, title) {
  const row = byId("arriving");
  const [words, bar] = /** @type {[Element, HTMLProgressElement]} */ ([...row.children]);
  let [size, total] = [0, 0];
  const counting = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      words.textContent = `${title} is arriving: ${(size / 1e6).toFixed(1)} MB`;
      if (size <= total) bar.value = size / total;
      else bar.removeAttribute("value");
      next.enqueue(chunk);
    },
  });
  const showing = setTimeout(() => (row.hidden = false), QUIET_MS);
  words.textContent = `${title} is arriving`;
  bar.removeAttribute("value");
  try {
    const { headers, body } = await fetchFile(path);
    total = Number(headers.get("content-length"));
    return await new Response(body?.pipeThrough(counting)).arrayBuffer().catch((cause) => {
      throw new Unavailable(path, { cause });
    });
  } finally {
    clearTimeout(showing);
    row.hidden = true;
  }
}

/** @param {string} path @param {string} title */
async function unpacked(path, title) {
  const bytes = await fetchShowingProgress(`${path}.gz`, title);
  // Some hosts have the browser unpack them.
  if (new Uint8Array(bytes)[0] !== 0x1f) return bytes;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().catch((cause) => {
    throw new Error(`the site's file ${path}.gz is damaged`, { cause });
  });
}

/**
 * Large files are stored compressed, since a plain host may send them as they are. Workers that want
 * the same one share its download.
 * @param {string} path
 * @param {string} title
 */
export function download(path, title) {
  const bytes = running.get(path) ?? unpacked(path, title).finally(() => running.delete(path));
  running.set(path, bytes);
  return bytes;
}
