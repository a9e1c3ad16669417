// Finding and making elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * The element that `selector` names, which must exist and be a `type`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  fill(made, ...children);
  return made;
}

/**
 * Replaces the children of `parent`, leaving out the absent ones.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * An event listener that ignores further events until `action` has finished.
 * @param {() => unknown} action
 */
function oneAtATime(action) {
  let working = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (working) return;
    working = true;
    try {
      await action();
    } finally {
      working = false;
    }
  };
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {string} [look] `primary` or `quiet`.
 */
export function button(text, action, look = "") {
  const made = element("button", { type: "button", class: look }, text);
  made.addEventListener("click", oneAtATime(action));
  return made;
}

/**
 * A button that shows only ×.
 * @param {string} name What it does, for a tooltip and a screen reader.
 * @param {() => unknown} action
 */
export function crossButton(name, action) {
  const made = button("×", action, "quiet");
  made.ariaLabel = made.title = name;
  return made;
}

/**
 * Gives an action to a button of index.html.
 * @param {string} selector
 * @param {() => unknown} action
 */
export function onClick(selector, action) {
  const found = find(selector, HTMLButtonElement);
  found.addEventListener("click", oneAtATime(action));
  return found;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", oneAtATime(action));
}

/**
 * The fields of `form` that are not empty. They are named after the options of the routes.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function fieldsOf(form) {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}

/**
 * The field of `form` that has this name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  const found = form.elements.namedItem(name);
  if (found instanceof HTMLInputElement || found instanceof HTMLSelectElement) return found;
  throw new Error(`the form has no ${name}`);
}

/**
 * The words by which the screen knows a field.
 * @param {Element | null} control
 */
export const labelOf = (control) =>
  [...(control?.closest("label")?.childNodes ?? [])].find((node) => node instanceof Text)?.textContent?.trim();

/**
 * Marks the element of a view that takes the focus from the view before. It must destroy nothing.
 * @template {HTMLElement} T
 * @param {T} target
 */
export function focusFirst(target) {
  target.dataset.focus = "";
  return target;
}

/** Gives the focus to the work in hand, if the element that had it is gone. */
export function recoverFocus() {
  const active = document.activeElement;
  if (active && active !== document.body && active.checkVisibility() && !active.matches(":disabled")) return;
  const homes = document.querySelectorAll("dialog[open] .cancel, #detail h2, #choose-file");
  const home = [...homes].findLast((found) => found.checkVisibility());
  if (home instanceof HTMLElement) home.focus({ preventScroll: true });
}
