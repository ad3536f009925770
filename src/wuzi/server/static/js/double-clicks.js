// The second click of a double click must not press what has just appeared under the pointer, nor
// a button twice. Controls that are meant to be pressed quickly are in an element with `data-repeats`.

const CONTROLS = "a, button, input, label, select, summary, textarea, [tabindex]";
// `event.detail` counts mouse clicks, but not every phone counts taps, so we detect double taps by
// time and distance.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;

/** @typedef {{control: Element | null, time: number, x: number, y: number}} Press */

/**
 * @param {Press} press
 * @param {Press | undefined} previous undefined for this page's first press
 */
function isDoubleTap(press, previous) {
  // The first tap may have been on the previous page. Event times count from the navigation.
  if (!previous) return press.time < DOUBLE_TAP_MS;
  const distance = Math.hypot(press.x - previous.x, press.y - previous.y);
  return press.time - previous.time < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/** @param {Element} control @param {Element | null | undefined} previous */
function mayFollow(control, previous) {
  if (control.closest("[data-repeats]") && previous?.closest("[data-repeats]")) return true;
  return control === previous && !control.matches("a, button");
}

export function guardDoubleClicks() {
  /** @type {Press | undefined} */
  let previous;
  let isTouch = false;
  let isStray = false;

  /** @param {MouseEvent} event */
  function judge(event) {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    const press = { control, time: event.timeStamp, x: event.clientX, y: event.clientY };
    const isSecond = isTouch ? isDoubleTap(press, previous) : event.detail > 1;
    isStray = isSecond && control !== null && !mayFollow(control, previous?.control);
    // The user did not choose the control that a stray click hit, so block a third click on it too.
    previous = isStray ? { ...press, control: null } : press;
    if (isStray) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function swallow(event) {
    // Clicks from the keyboard or a script have a `detail` of 0, and always pass.
    if (!isStray || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener("mousedown", judge, true);
  addEventListener("click", swallow, true);
}
