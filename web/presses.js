// One press, one action.
//
// An action changes what is under the pointer and what has the focus. The second half of a double
// click, or a second Enter, would then land on a control that the editor has not yet seen.

/** The usual limit of a double click. */
const DOUBLE_MILLISECONDS = 500;

/** The last press of a button, until the editor does something else. @type {{target: Element, time: number} | undefined} */
let last;

/** @param {MouseEvent} event */
function isSecondPress({ detail, target, timeStamp }) {
  if (!last || !(target instanceof Element)) return false;
  // A button that stays where it is, and takes one step at a time, may be pressed as fast as one likes.
  if (last.target.contains(target) && last.target.matches("[data-repeats]")) return false;
  const isByKey = detail === 0 && target.closest("button") !== null;
  return isByKey ? timeStamp - last.time < DOUBLE_MILLISECONDS : detail > 1;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @type {Promise<unknown>} */
let press = Promise.resolve();

/**
 * Resolves once no press is under way. A field that is left by a click starts its work at the press, and
 * that work must not replace the button before the release.
 */
export const released = () => press;

export function guardPresses() {
  const first = { capture: true };
  addEventListener(
    "pointerdown",
    ({ target }) => {
      // The list of a select takes the release for itself.
      if (!(target instanceof Element && target.closest("button, [role=option]"))) return;
      press = new Promise((resolve) => {
        const ends = new AbortController();
        const end = () => (ends.abort(), setTimeout(resolve));
        for (const type of ["pointerup", "pointercancel", "contextmenu"])
          addEventListener(type, end, { ...first, signal: ends.signal });
      });
    },
    first,
  );
  // Unguarded, it would move the focus or select a word of the new view.
  addEventListener("mousedown", (event) => isSecondPress(event) && swallow(event), first);
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      if (isSecondPress(event)) return swallow(event);
      const target = event.target instanceof Element && event.target.closest("button");
      last = target ? { target, time: event.timeStamp } : undefined;
    },
    first,
  );
  addEventListener("input", () => (last = undefined), first);
  addEventListener(
    "keydown",
    (event) => {
      const mayRepeat = event.target instanceof Element && event.target.matches("textarea, [data-repeats]");
      if (event.key !== "Enter" && event.key !== " ") last = undefined;
      else if (event.key === "Enter" && event.repeat && !mayRepeat) swallow(event);
    },
    first,
  );
}
