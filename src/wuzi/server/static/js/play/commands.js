// The row of buttons under the move list.
import { find } from "../dom.js";
import { confirmed } from "../notices.js";
import { text } from "../texts.js";
import { isOwnTurn } from "./game.js";

/**
 * @import { Game } from "./game.js"
 * @import { Session } from "./session.js"
 */

/** @param {Session} session */
export function wireCommands(session) {
  const online = session.game.setup.opponent === "friend";
  for (const type of ["undo", "draw", "restart", "abort", "resign"]) {
    const asksFirst = type === "resign" || (type === "restart" && !online);
    find(`#${type}`).addEventListener("click", async () => {
      if (asksFirst && !(await confirmed(text(`confirm_${type}`)))) return;
      session.send(type);
    });
  }
}

/** @param {Game} game */
export function showCommands(game) {
  const online = game.setup.opponent === "friend";
  const running = game.to_act !== null;
  /** Whether each is shown, and whether it can be used. */
  const states = {
    undo: [true, game.can_undo],
    hint: [!online, isOwnTurn(game)],
    draw: [online, running],
    restart: [true, game.moves.length > 0 && (running || !online)],
    abort: [game.can_abort, true],
    resign: [!game.can_abort, running],
  };
  for (const [id, [shown, usable]] of Object.entries(states)) {
    /** @type {HTMLButtonElement} */
    const button = find(`#${id}`);
    button.hidden = !(shown && game.you.length);
    button.disabled = !usable;
  }
}
