import { RequestError } from "./api.js";
import { find, findAll } from "./dom.js";

const TOAST_MS = 4000;
let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const box = find("#toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}

/** Show why a request failed. @param {unknown} error */
export function report(error) {
  if (!(error instanceof RequestError)) throw error;
  toast(error.message);
}

/**
 * Ask a yes-or-no question in a modal dialog. It is not a `<dialog>`, which Safari 14 lacks.
 * @param {string} question
 * @returns {Promise<boolean>}
 */
export function confirmed(question) {
  const dialog = find("#confirmation");
  const [cancel, yes] = findAll("button", dialog);
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  find("#question").textContent = question;
  dialog.hidden = false;
  cancel.focus();
  return new Promise((resolve) => {
    /** @param {boolean} answer */
    function close(answer) {
      dialog.hidden = true;
      opener?.focus();
      resolve(answer);
    }
    cancel.onclick = () => close(false);
    yes.onclick = () => close(true);
    dialog.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape") close(false);
      if (event.key !== "Tab") return;
      event.preventDefault();
      (document.activeElement === cancel ? yes : cancel).focus();
    };
  });
}
