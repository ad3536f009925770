import { RequestError } from "./api.js";
import { find } from "./dom.js";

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

/** @param {string} question @returns {Promise<boolean>} */
export function confirmed(question) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirmation");
  find("#question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
