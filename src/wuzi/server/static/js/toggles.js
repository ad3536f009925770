import { find } from "./dom.js";

/**
 * A toggle button that this browser remembers.
 * @param {string} id
 * @param {() => void} onChange
 * @param {boolean} [initially]
 */
export function toggle(id, onChange, initially = false) {
  const button = find(`#${id}`);
  button.setAttribute("aria-pressed", localStorage.getItem(id) ?? `${initially}`);
  const isOn = () => button.getAttribute("aria-pressed") === "true";
  button.addEventListener("click", () => {
    localStorage.setItem(id, `${!isOn()}`);
    button.setAttribute("aria-pressed", `${!isOn()}`);
    onChange();
  });
  return isOn;
}
