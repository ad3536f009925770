import { make } from "./dom.js";
import { toast } from "./notices.js";
import { text } from "./texts.js";

/**
 * Uses `execCommand`, because the Clipboard API needs HTTPS and a site on a LAN often has none.
 * @param {string} link
 */
export function copyLink(link) {
  const field = document.body.appendChild(make("textarea", "unseen", link));
  field.select();
  toast(document.execCommand("copy") ? text("copied") : link);
  field.remove();
}
