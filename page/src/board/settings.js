// The user's preferences, and their dialog.

import { field, onClick, typed } from "../base/dom.js";
import { onChangeElsewhere, read, write } from "../storage/local.js";

/** @type {Record<string, number>} How much each pace stretches every wait and animation. */
const PACES = { slow: 1.7, normal: 1, quick: 0.45, instant: 0 };

const DEFAULTS = { theme: "system", pace: "normal", tutor: false, sound: true };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...read("localStorage", "settings") };

/** @param {number} ms A wait at the normal pace. */
export function paced(ms) {
  return ms * (PACES[settings.pace] ?? 1);
}

/** @param {number} ms The length of an animation at the normal pace. */
export function motion(ms) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : paced(ms);
}

/** @param {HTMLFormElement} form */
function showSettings(form) {
  Object.assign(settings, DEFAULTS, read("localStorage", "settings"));
  field(form, "theme").value = settings.theme;
  field(form, "pace").value = settings.pace;
  field(form, "tutor").checked = settings.tutor;
  field(form, "sound").checked = settings.sound;
  document.documentElement.dataset.theme = settings.theme;
}

export function setUpSettings() {
  const form = typed("settings-form", HTMLFormElement);
  showSettings(form);
  form.addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    // Only this one is written, since another tab may have changed the others.
    const chosen = { [name]: type === "checkbox" ? checked : value };
    write("localStorage", "settings", { ...read("localStorage", "settings"), ...chosen });
    showSettings(form);
  });
  onChangeElsewhere((key) => key === "settings" && showSettings(form));
  onClick("open-settings", () => typed("settings", HTMLDialogElement).showModal());
}
