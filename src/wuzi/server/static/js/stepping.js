// Move list and move navigation, shared by the game page and the analysis board.
import { find, make } from "./dom.js";
import { text } from "./texts.js";

const KEYS = { first: "Home", previous: "ArrowLeft", next: "ArrowRight", last: "End" };

/**
 * Add a keyboard shortcut. It is ignored in form fields, and if the board has handled the key.
 * @param {string} key
 * @param {() => void} act
 */
export function onKey(key, act) {
  addEventListener("keydown", (event) => {
    const inField = /** @type {Element} */ (event.target).closest("input, select, textarea");
    if (event.key !== key || event.defaultPrevented || inField) return;
    if (event.altKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}

/** @param {Record<keyof typeof KEYS, () => void>} steps */
export function onSteps(steps) {
  for (const name of /** @type {(keyof typeof KEYS)[]} */ (Object.keys(KEYS))) {
    const button = find(`#to-${name}`);
    button.toggleAttribute("data-repeats", true);
    button.addEventListener("click", steps[name]);
    onKey(KEYS[name], steps[name]);
  }
}

/** @param {number} number @param {string} color @param {string} move @param {() => void} act */
export function moveButton(number, color, move, act) {
  const label = move === "pass" ? text("pass") : move;
  const parts = [make("small", "", `${number} `), make("i", `dot ${color}`), label];
  const button = make("button", "quiet", ...parts);
  button.tabIndex = -1;
  button.addEventListener("click", act);
  return button;
}

/** Replace the moves, without losing the focus. @param {HTMLElement} list @param {HTMLElement[]} buttons */
export function listMoves(list, buttons) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...buttons.map((button) => make("li", "", button)));
  if (hadFocus) buttons[0]?.focus({ preventScroll: true });
}

/**
 * Mark the button of the move that the board shows. It is the list's only tab stop.
 * @param {HTMLElement} list
 * @param {number} plies
 */
export function markCurrent(list, plies) {
  const buttons = list.querySelectorAll("button");
  const marked = list.querySelector("[aria-current]") ?? undefined;
  const current = buttons[plies - 1];
  const stop = current ?? buttons[0];
  list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  stop?.setAttribute("tabindex", "0");
  if (marked === current) return;
  marked?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  if (list.contains(document.activeElement)) stop.focus({ preventScroll: true });
}
