// The form for house rules. Its fields, and the rules card beside them, come from the engine.

/** @import { HouseAnswer, HouseField, HouseRequest, VariantInfo } from "../types.js" */
import { byId, field, html, onClick, typed } from "../base/dom.js";
import { call } from "../game/api.js";
import { DICE_VARIANTS, meetVariant } from "../game/variants.js";
import { card } from "./rulescard.js";

const form = typed("house-form", HTMLFormElement);
const use = typed("house-use", HTMLButtonElement);
/** @type {HouseAnswer | undefined} */
let shown;
let asking = new AbortController();

/** @param {HouseField} rule */
function controls({ key, label, values, choices }) {
  const control = (/** @type {string} */ value, /** @type {number} */ index) => {
    const named = { name: key, "aria-label": values.length > 1 ? `Face ${index + 1}` : label };
    if (choices.length === 0) return html("input", { ...named, value, spellcheck: "false" });
    const options = choices.map(([word, words]) =>
      html("option", { value: word, selected: word === value }, words),
    );
    return html("select", named, ...options);
  };
  const isWide = values.length > 1 || choices.length === 0;
  const heading = html("span", {}, label);
  return html("div", { class: isWide ? "field wide" : "field" }, heading, ...values.map(control));
}

/** Asks what the form makes. @param {boolean} afresh Whether to start again from the base. */
async function refresh(afresh) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const entries = new FormData(form);
  const keys = afresh ? [] : (shown?.fields.map(({ key }) => key) ?? []);
  /** @type {HouseRequest} */
  const request = {
    base: field(form, "base").value,
    title: field(form, "title").value.trim() || "House rules",
    values: Object.fromEntries(keys.map((key) => [key, entries.getAll(key).map(String)])),
  };
  use.disabled = true;
  byId("house-fields").inert ||= afresh;
  try {
    /** @type {HouseAnswer} */
    const answer = await call("house", request, signal);
    if (signal.aborted) return;
    shown = answer;
    if (afresh) byId("house-fields").replaceChildren(...answer.fields.map(controls));
    byId("house-fields").inert = use.disabled = false;
    byId("house-card").replaceChildren(card(answer.variant));
    byId("house-error").textContent = "";
  } catch (error) {
    if (!signal.aborted) byId("house-error").textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {(variant: VariantInfo) => void} onChosen */
export function setUpHouseRules(onChosen) {
  field(form, "base").append(
    ...DICE_VARIANTS.map(({ name, fullTitle }) => html("option", { value: name }, fullTitle)),
  );
  form.addEventListener("input", ({ target }) => {
    // The fields are those of another base until its answer has come.
    refresh(target === field(form, "base") || byId("house-fields").inert);
  });
  form.addEventListener("submit", () => {
    if (!shown) return;
    meetVariant(shown.variant);
    onChosen(shown.variant);
  });
  onClick("open-house", () => {
    typed("house", HTMLDialogElement).showModal();
    if (!shown) refresh(true);
  });
}
