// The user's preferences, and their dialog.

import { field, onClick, typed } from "../base/dom.js";
import { read, write } from "../storage/storage.js";

/** @type {Record<string, number>} How much each pace stretches every wait and animation. */
const PACES = { slow: 1.7, normal: 1, quick: 0.45, instant: 0 };

/** @type {{ theme: string, pace: string, tutor: boolean, sound: boolean }} */
export const settings = {
  theme: "system",
  pace: "normal",
  tutor: false,
  sound: true,
  ...read("localStorage", "settings"),
};

/** @param {number} ms A wait at the normal pace. */
export function paced(ms) {
  return ms * (PACES[settings.pace] ?? 1);
}

/** @param {number} ms The length of an animation at the normal pace. */
export function motion(ms) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : paced(ms);
}

export function setUpSettings() {
  const form = typed("settings-form", HTMLFormElement);
  field(form, "theme").value = settings.theme;
  field(form, "pace").value = settings.pace;
  field(form, "tutor").checked = settings.tutor;
  field(form, "sound").checked = settings.sound;
  document.documentElement.dataset.theme = settings.theme;
  form.addEventListener("change", () => {
    settings.theme = field(form, "theme").value;
    settings.pace = field(form, "pace").value;
    settings.tutor = field(form, "tutor").checked;
    settings.sound = field(form, "sound").checked;
    document.documentElement.dataset.theme = settings.theme;
    write("localStorage", "settings", settings);
  });
  onClick("open-settings", () => typed("settings", HTMLDialogElement).showModal());
}
