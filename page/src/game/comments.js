// The text of comments: their words and commands, and making one text of two.

/** Commands, such as `[%clk 0:01]`, are for programs. */
const COMMAND = /\[%[^[\]]*\] ?/g;

/** @param {string | undefined} comment Its words, exactly as they were typed. */
export function wordsOf(comment = "") {
  return comment.replace(COMMAND, "");
}

/** @param {string | undefined} comment Its words, to be read. */
export function prose(comment) {
  return wordsOf(comment).trim();
}

/** @param {string | undefined} comment Its commands, ready for words to follow. */
export function commandsOf(comment = "") {
  return (comment.match(COMMAND) ?? []).map((command) => `${command.trim()} `).join("");
}

/**
 * Both comments, unless one says all that the other does. PGN keeps no paragraphs and no braces,
 * so those make no difference.
 */
export function bothComments(ours = "", theirs = "") {
  const [own, other] = [ours, theirs].map((text) => text.replace(/[\s{}()]/g, ""));
  if (own.includes(other)) return ours;
  return other.includes(own) ? theirs : `${ours}\n\n${theirs}`;
}

/**
 * The one stretch of `base` that has to be replaced to make `edited`.
 * @param {string[]} base
 * @param {string[]} edited
 */
function splice(base, edited) {
  const most = Math.min(base.length, edited.length);
  let [start, tail] = [0, 0];
  while (start < most && base[start] === edited[start]) start++;
  while (start + tail < most && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  return { start, end: base.length - tail, text: edited.slice(start, edited.length - tail) };
}

/** Makes the edit that led from `before` to `after` in a text that someone else may have edited. */
export function reedited(before = "", after = "", current = "") {
  if (current === before) return after;
  if (after === before || after === current) return current;
  const base = [...before];
  const edits = [current, after].map((text) => splice(base, [...text]));
  const [first, second] = edits.sort((a, b) => a.start - b.start);
  const [between, rest] = [base.slice(first.end, second.start), Math.max(first.end, second.end)];
  const parts = [base.slice(0, first.start), first.text, between, second.text, base.slice(rest)];
  return parts.flat().join("");
}
