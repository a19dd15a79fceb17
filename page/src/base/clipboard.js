// Copying text.

import { html } from "./dom.js";

/** @param {string} text The old way, and the only one on a host without HTTPS. */
function copyBySelection(text) {
  const [box, focused] = [
    html("textarea", { class: "unseen", readonly: true }),
    document.activeElement,
  ];
  box.value = text;
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/**
 * Must be called during a click: WebKit refuses later, but will wait for text that is promised then.
 * @param {string | Promise<string>} text
 */
export async function copyText(text) {
  try {
    if (typeof text === "string") return await navigator.clipboard.writeText(text);
    const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
    // If there is no text, that is reported below.
    blob.catch(() => {});
    return await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch (cause) {
    if (copyBySelection(typeof text === "string" ? text : await text)) return;
    throw new Error("the browser does not let this page copy", { cause });
  }
}
