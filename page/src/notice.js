// Passing messages: errors, warnings and confirmations.

import { button, byId, html } from "./dom.js";

const SHOWN_MS = 4000;
const MOST_SHOWN = 3;

/**
 * Shows a message. Good news goes by itself; the rest stays until it is dismissed.
 * @param {string} text
 * @param {"news" | "warning" | "error"} tone
 */
export function notify(text, tone = "news") {
  const notices = byId("notices");
  const notice = html(
    "div",
    { class: `notice ${tone}`, role: tone === "news" ? "status" : "alert" },
    html("span", {}, text),
    button({ "aria-label": "Dismiss" }, () => notice.remove(), "×"),
  );
  const others = [...notices.children].filter((old) => old.textContent !== notice.textContent);
  notices.replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
  if (tone === "news") setTimeout(() => notice.remove(), SHOWN_MS);
}
