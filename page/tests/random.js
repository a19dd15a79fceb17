/** Gives a function for numbers from 0 up to 1, the same at every run. */
export function seeded(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  // The first numbers from a small seed are small.
  for (let count = 0; count < 3; count++) next();
  return next;
}
