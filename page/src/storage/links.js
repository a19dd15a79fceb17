// A position or a game in the fragment of an address, which no server ever sees.

/** @import { LineStep, SavedGame } from "../types.js" */
import { checkVersion, whole } from "../base/shapes.js";
import { newGame } from "../game/saved.js";
import { packGame, unpackGame } from "./formats.js";

/** The second has `game`. A link without one still says 1, so that earlier releases open it. */
const LINK_VERSION = 2;
const MAX_LINK_LENGTH = 100_000;
const MAX_GAME_BYTES = 4 << 20;
const TOO_LARGE = "a link holds a game of at most 4 MB";

/**
 * It has a `game`, a `pgn`, or a `variant` and a `fen`.
 * @typedef {object} Link
 * @property {SavedGame} [game]
 * @property {string} [pgn]
 * @property {string} [variant]
 * @property {string} [fen]
 * @property {number} [at] How many steps of the main line lead to the place. By default, all.
 * @property {LineStep[]} [via] The steps that lead on from there.
 * @property {string} [roll]
 * @property {boolean} flip Black sits nearest.
 * @property {boolean} embed
 */

/** @param {string} text */
async function deflated(text) {
  const source = new Blob([text]);
  if (source.size > MAX_GAME_BYTES) throw new Error(TOO_LARGE);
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
    while (size <= MAX_GAME_BYTES) {
      const { done, value } = await reader.read();
      if (done) return await new Blob(parts).text();
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch (cause) {
    throw new Error("the link is damaged or cut short", { cause });
  }
  throw new Error(TOO_LARGE);
}

/** @param {string} fragment */
function checkLength(fragment) {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new Error(`a link may have at most ${MAX_LINK_LENGTH} characters`);
  }
  return fragment;
}

/**
 * What a link has of a game. The dice to come, and when it was worked on, are its owner's business.
 * @param {SavedGame} game
 * @returns {SavedGame}
 */
function shared({ id, kind, line, tree, players, tags, result }) {
  const bare = newGame(kind === "study" ? kind : "held", line, players);
  return { ...bare, id, tree, tags, result, savedAt: 0, begunAt: 0 };
}

/** @param {string} json */
function gameIn(json) {
  try {
    return shared(unpackGame(JSON.parse(json), "the link's game"));
  } catch (cause) {
    throw cause instanceof SyntaxError ? new Error("the link is damaged", { cause }) : cause;
  }
}

/** @param {Link} link @returns {Promise<string>} The fragment, with its `#`. */
export async function writeLink({ game, pgn, variant, fen, at, via, roll, flip, embed }) {
  const fields = {
    v: game ? LINK_VERSION : 1,
    variant,
    fen: fen?.replaceAll(" ", "_"),
    at,
    via: via?.map((step) => `${step.roll ?? ""}-${step.move ?? ""}`).join("_") || undefined,
    roll,
    flip: flip ? 1 : undefined,
    embed: embed ? 1 : undefined,
    pgn: pgn && (await deflated(pgn)),
    game: game && (await deflated(JSON.stringify(packGame(shared(game))))),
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
  const [game, pgn, at] = [field("game"), field("pgn"), field("at")];
  if (!game && !pgn && !(field("variant") && field("fen"))) {
    throw new Error("the link has no game or position, and may be cut short");
  }
  const step = (/** @type {string} */ token) => {
    const [roll, move] = token.split("-");
    return { roll: roll || null, move: move || null };
  };
  return {
    game: game === undefined ? game : gameIn(await inflated(game)),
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
