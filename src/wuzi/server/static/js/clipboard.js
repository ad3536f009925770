import { make } from "./dom.js";
import { toast } from "./notices.js";
import { text } from "./texts.js";

/** The newer clipboard API needs HTTPS, which a school's network does not have. @param {string} link */
export function copyLink(link) {
  const field = document.body.appendChild(make("textarea", "unseen", link));
  field.select();
  toast(document.execCommand("copy") ? text("copied") : link);
  field.remove();
}
