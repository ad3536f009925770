// What the move lists of a game and of a study share.
import { find, make } from "./dom.js";
import { text } from "./texts.js";

const KEYS = { first: "Home", previous: "ArrowLeft", next: "ArrowRight", last: "End" };

/** Act on a key that no field, and not the board, has a use for. @param {string} key @param {() => void} act */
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
    find(`#to-${name}`).addEventListener("click", steps[name]);
    onKey(KEYS[name], steps[name]);
  }
}

/** @param {number} number @param {string} color @param {string} move @param {() => void} act */
export function moveButton(number, color, move, act) {
  const label = move === "pass" ? text("pass") : move;
  const parts = [make("small", "", `${number} `), make("i", `dot ${color}`), label];
  const button = make("button", "quiet", ...parts);
  button.addEventListener("click", act);
  return button;
}

/** Mark the button of the move that the board shows. @param {HTMLElement} list @param {number} plies */
export function markCurrent(list, plies) {
  const marked = list.querySelector("[aria-current]") ?? undefined;
  const current = list.querySelectorAll("button")[plies - 1];
  if (marked === current) return;
  marked?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}
