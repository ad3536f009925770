import { find, make } from "../dom.js";
import { markCurrent, moveButton, onSteps } from "../stepping.js";
import { colorOfPly, shownColor } from "./game.js";

/** @import { Game } from "./game.js" */

/** The moves of a game, and how many of them the board shows. */
export class MoveList {
  #list = find("#moves");
  #listed = "";
  #total = 0;
  /** Null follows the game. @type {number | null} */
  #stoppedAt = null;
  #onStep;

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    onSteps({
      first: () => this.goTo(0),
      previous: () => this.goTo(this.plies - 1),
      next: () => this.goTo(this.plies + 1),
      last: () => this.goTo(this.#total),
    });
  }

  get plies() {
    return this.#stoppedAt ?? this.#total;
  }

  get atEnd() {
    return this.#stoppedAt === null;
  }

  /** @param {number} plies */
  goTo(plies) {
    this.#stoppedAt = plies >= this.#total ? null : Math.max(plies, 0);
    this.#onStep();
  }

  /** @param {Game} game */
  show(game) {
    if (game.moves.join() !== this.#listed) {
      this.#listed = game.moves.join();
      this.#total = game.moves.length;
      // A player must see a new move. A spectator may go on looking back.
      if (game.you.length || this.plies >= this.#total) this.#stoppedAt = null;
      const entries = game.moves.map((move, ply) => {
        const color = shownColor(game, colorOfPly(game, ply));
        return make(
          "li",
          "",
          moveButton(ply + 1, color, move, () => this.goTo(ply + 1)),
        );
      });
      this.#list.replaceChildren(...entries);
    }
    markCurrent(this.#list, this.plies);
  }
}
