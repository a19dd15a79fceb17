// A position or a game in the fragment of an address, which no server ever sees.

/** @import { LineStep } from "../types.js" */
import { checkVersion, whole } from "../base/shapes.js";

const LINK_VERSION = 1;
const MAX_LINK_LENGTH = 100_000;
const MAX_PGN_BYTES = 1 << 20;

/**
 * It has either `pgn`, or a `variant` and a `fen`.
 * @typedef {object} Link
 * @property {string} [pgn]
 * @property {string} [variant]
 * @property {string} [fen]
 * @property {number} [at] How many steps of the main line lead to the place. By default, all.
 * @property {LineStep[]} [via] The steps that lead on from there.
 * @property {string} [roll]
 * @property {boolean} flip Black sits nearest.
 * @property {boolean} embed
 */

/** @param {string} pgn */
async function deflated(pgn) {
  const source = new Blob([pgn]);
  if (source.size > MAX_PGN_BYTES) throw new Error("a link holds at most 1 MB of PGN");
  const stream = source.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function inflated(packed) {
  const parts = [];
  let size = 0;
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const source = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]);
    const reader = source.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    while (size <= MAX_PGN_BYTES) {
      const { done, value } = await reader.read();
      if (done) return await new Blob(parts).text();
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch (cause) {
    throw new Error("the link is damaged or cut short", { cause });
  }
  throw new Error("a link holds at most 1 MB of PGN");
}

/** @param {string} fragment */
function checkLength(fragment) {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new Error(`a link may have at most ${MAX_LINK_LENGTH} characters`);
  }
  return fragment;
}

/** @param {Link} link @returns {Promise<string>} The fragment, with its `#`. */
export async function writeLink({ pgn, variant, fen, at, via, roll, flip, embed }) {
  const fields = {
    v: LINK_VERSION,
    variant,
    fen: fen?.replaceAll(" ", "_"),
    at,
    via: via?.map((step) => `${step.roll ?? ""}-${step.move ?? ""}`).join("_") || undefined,
    roll,
    flip: flip ? 1 : undefined,
    embed: embed ? 1 : undefined,
    pgn: pgn && (await deflated(pgn)),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return checkLength(`#${String(query).replaceAll("%2F", "/")}`);
}

/** @param {string} fragment */
function fieldsOf(fragment) {
  return new URLSearchParams(fragment.slice(1).replaceAll("&amp;", "&"));
}

/** @param {string} fragment */
export function isLink(fragment) {
  return fieldsOf(fragment).has("v");
}

/** @param {string} fragment */
export function isEmbedded(fragment) {
  return fieldsOf(fragment).get("embed") === "1";
}

/** @param {string} fragment @returns {Promise<Link>} */
export async function readLink(fragment) {
  const fields = fieldsOf(checkLength(fragment));
  const field = (/** @type {string} */ name) => fields.get(name) || undefined;
  checkVersion("the link", Number(field("v")), LINK_VERSION);
  const [pgn, at] = [field("pgn"), field("at")];
  if (!pgn && !(field("variant") && field("fen"))) {
    throw new Error("the link has no game or position, and may be cut short");
  }
  const step = (/** @type {string} */ token) => {
    const [roll, move] = token.split("-");
    return { roll: roll || null, move: move || null };
  };
  return {
    pgn: pgn && (await inflated(pgn)),
    variant: field("variant"),
    fen: field("fen")?.replaceAll("_", " "),
    at: at === undefined ? at : whole(0, MAX_LINK_LENGTH)(Number(at), "the link's “at”"),
    via: field("via")?.split("_").map(step),
    roll: field("roll"),
    flip: field("flip") === "1",
    embed: isEmbedded(fragment),
  };
}
