// Checking data from outside. A reader gives a clean copy, or throws with the place of the fault.

/** @template T @typedef {(value: any, place: string) => T} Reader */

/** @param {string} place @param {string} wanted @returns {never} */
function refuse(place, wanted) {
  throw new Error(`${place} is not ${wanted}`);
}

/** @type {Reader<string>} */
export const text = (value, place) => (typeof value === "string" ? value : refuse(place, "text"));

/** @type {Reader<boolean>} */
export const flag = (value, place) =>
  typeof value === "boolean" ? value : refuse(place, "true or false");

/** @type {Reader<number>} */
export const figure = (value, place) =>
  Number.isFinite(value) ? value : refuse(place, "a number");

/** @param {number} least @param {number} most @returns {Reader<number>} */
export function whole(least, most) {
  return (value, place) =>
    Number.isInteger(value) && value >= least && value <= most
      ? value
      : refuse(place, `a whole number from ${least} to ${most}`);
}

/** @template {string} const T @param {readonly T[]} words @returns {Reader<T>} */
export function oneOf(words) {
  return (value, place) => (words.includes(value) ? value : refuse(place, words.join(" or ")));
}

/**
 * For a value that may be missing or null.
 * @template T, const U
 * @param {Reader<T>} reader
 * @param {U} otherwise
 * @returns {Reader<T | U>}
 */
export function maybe(reader, otherwise) {
  return (value, place) => ((value ?? null) === null ? otherwise : reader(value, place));
}

/** @template T @param {Reader<T>} reader @param {number} most @returns {Reader<T[]>} */
export function listOf(reader, most) {
  return (value, place) =>
    Array.isArray(value) && value.length <= most
      ? value.map((item, index) => reader(item, `${place}[${index}]`))
      : refuse(place, `a list of at most ${most}`);
}

/**
 * @template {Record<string, Reader<unknown>>} Fields
 * @param {Fields} fields
 * @returns {Reader<{ [Name in keyof Fields]: ReturnType<Fields[Name]> }>}
 */
export function objectOf(fields) {
  const readers = Object.entries(fields);
  return (value, place) => {
    if (typeof value !== "object" || !value || Array.isArray(value)) refuse(place, "an object");
    const read = readers.map(([name, reader]) => [name, reader(value[name], `${place}.${name}`)]);
    return Object.fromEntries(read.filter((entry) => entry[1] !== undefined));
  };
}

/**
 * @param {string} what
 * @param {unknown} version
 * @param {number} latest
 */
export function checkVersion(what, version, latest) {
  if (whole(1, Number.MAX_SAFE_INTEGER)(version, `${what}'s version`) > latest) {
    throw new Error(`${what} is from a later release: it has format ${version}, not ${latest}`);
  }
}
