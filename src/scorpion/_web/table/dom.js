// Small helpers. Words are always set as text, never as markup.

/**
 * @param {Element} target
 * @param {string} name Such as `onclick`, for a listener.
 * @param {unknown} value False, null and undefined leave an attribute out.
 */
function setAttributeOrListener(target, name, value) {
  if (typeof value === "function") target.addEventListener(name.slice(2), (event) => value(event));
  else if (value === true) target.setAttribute(name, "");
  else if (value || value === 0 || value === "") target.setAttribute(name, String(value));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) setAttributeOrListener(made, name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {...Node} children
 */
export function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) setAttributeOrListener(made, name, value);
  made.append(...children);
  return made;
}

/** @param {string} path On a grid of 24 by 24. */
export const icon = (path) =>
  drawing("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, drawing("path", { d: path }));

/**
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children
 */
export function button(action, attributes = {}, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", (event) => {
    if (made.getAttribute("aria-disabled") !== "true") action(event);
  });
  return made;
}

/**
 * A disabled button would drop the keyboard's focus, so buttons only say that they are.
 * @param {Element} target
 * @param {boolean} isEnabled
 */
export function enable(target, isEnabled) {
  target.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * @param {Element} target
 * @param {string | number} words
 */
export function write(target, words) {
  if (target.textContent !== String(words)) target.textContent = String(words);
}

/** @param {string} words */
export const sentence = (words) =>
  words.charAt(0).toUpperCase() + words.slice(1) + (/[.!?…]$/.test(words) || !words ? "" : ".");

/** @param {number} seconds */
export const clockTime = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
