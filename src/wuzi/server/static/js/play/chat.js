import { request } from "../api.js";
import { find, make } from "../dom.js";
import { report } from "../notices.js";
import { playerName } from "./game.js";
import { countUnread } from "./unread.js";

/**
 * @import { Seat } from "./game.js"
 * @import { Session } from "./session.js"
 * @typedef {{id: number, seat: Seat | null, text: string}} Line
 */

/** @param {Session} session @returns {(lines: Line[]) => void} what to call with new lines */
export function openChat(session) {
  const log = document.querySelector("#chat-lines");
  if (!log) return () => {};
  /** @type {HTMLFormElement} */
  const form = find("#chat-form");
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  form.hidden = !session.game.you.length;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const words = input.value;
    input.value = "";
    request("POST", `/games/${session.game.id}/chat`, { text: words }).catch((error) => {
      input.value ||= words;
      report(error);
    });
  });
  const seen = new Set();
  const onUnread = countUnread(log);
  let isHistory = true;
  return (lines) => {
    for (const { id, seat, text } of lines) {
      if (seen.has(id)) continue;
      seen.add(id);
      const name = seat ? playerName(session.game, seat) : "";
      log.append(make("p", "", make("b", "", name), make("bdi", "", text)));
      log.scrollTop = log.scrollHeight;
      if (!isHistory && !(seat && session.game.you.includes(seat))) onUnread();
    }
    isHistory = false;
  };
}
