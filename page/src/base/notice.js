// Passing messages: errors, warnings and confirmations. They have a row of their own, and so cover
// nothing.

import { button, byId, html } from "./dom.js";

const SHOWN_MS = 4000;

/**
 * Shows a message in place of the last. Good news goes by itself, unless it can be undone; the
 * rest stays until it is dismissed or another game is opened.
 * @param {string} text
 * @param {"news" | "warning" | "error"} tone
 * @param {() => void} [undo]
 * @param {string} label Of the button, if it does something other than undo.
 */
export function notify(text, tone = "news", undo, label = "Undo") {
  const undoing = () => {
    notice.remove();
    undo?.();
  };
  const notice = html(
    "div",
    { class: `notice ${tone}`, role: tone === "news" ? "status" : "alert" },
    html("span", {}, text),
    undo ? button({ class: "link" }, undoing, label) : null,
    button({ "aria-label": "Dismiss" }, () => notice.remove(), "×"),
  );
  byId("notices").replaceChildren(notice);
  if (tone === "news" && !undo) setTimeout(() => notice.remove(), SHOWN_MS);
}

export function clearNotices() {
  byId("notices").replaceChildren();
}

export function hasNotice() {
  return byId("notices").hasChildNodes();
}
