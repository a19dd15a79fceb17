// Building elements. Text only ever enters the page as text nodes and attribute values.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * A radio button in its label.
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {Child[]} label
 */
export function radio(name, value, checked, ...label) {
  return html("label", {}, html("input", { type: "radio", name, value, checked }), ...label);
}

/**
 * Checks one of a group's radio buttons, and first adds it if it is not there.
 * @param {HTMLElement} group
 * @param {string} name
 * @param {string} value
 * @param {Child[]} label
 */
export function choose(group, name, value, ...label) {
  const input = [...group.querySelectorAll("input")].find((input) => input.value === value);
  if (input) input.checked = true;
  else group.append(radio(name, value, true, ...label));
}

/**
 * An element of `index.html`, which must be of the given kind.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/**
 * Unlike `disabled`, this leaves a button the focus. `controls.js` keeps clicks from it.
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * The input, select or group of radio buttons that has this name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * Replaces an element's children, and hands the focus on to the new one with the same `data-key`.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const focused = parent.querySelector(":focus")?.getAttribute("data-key");
  parent.replaceChildren(...children);
  const heir = focused && parent.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Hands the user a file to save.
 * @param {string} name
 * @param {string | Blob} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextField(target) {
  const others = "[type=radio], [type=checkbox], [type=range]";
  return target instanceof Element && target.matches(`textarea, input:not(${others})`);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
