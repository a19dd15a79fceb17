// Work on long lists.

/** @template T @param {T[]} items @param {number} size */
export function batches(items, size) {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, at) => items.slice(at * size, (at + 1) * size));
}
