import { find } from "../dom.js";
import { listMoves, markCurrent, moveButton, onSteps } from "../stepping.js";
import { colorOfPly, shownColor } from "./game.js";

/** @import { GameView } from "../messages.js" */

/** The moves of a game, and how many of them the board shows. */
export class MoveList {
  /** @param {() => void} onStep */
  constructor(onStep) {
    this._list = find("#moves");
    this._listed = "";
    this._total = 0;
    /** Null follows the game. @type {number | null} */
    this._stoppedAt = null;
    this._onStep = onStep;
    onSteps({
      first: () => this.goTo(0),
      previous: () => this.goTo(this.plies - 1),
      next: () => this.goTo(this.plies + 1),
      last: () => this.goTo(this._total),
    });
  }

  get plies() {
    return this._stoppedAt ?? this._total;
  }

  get atEnd() {
    return this._stoppedAt === null;
  }

  /** @param {number} plies */
  goTo(plies) {
    this._stoppedAt = plies >= this._total ? null : Math.max(plies, 0);
    this._onStep();
  }

  /** @param {GameView} game */
  show(game) {
    if (game.moves.join() !== this._listed) {
      this._listed = game.moves.join();
      this._total = game.moves.length;
      // A player must see a new move. A spectator may go on looking back.
      if (game.you.length || this.plies >= this._total) this._stoppedAt = null;
      const buttons = game.moves.map((move, ply) => {
        const color = shownColor(game, colorOfPly(game, ply));
        return moveButton(ply + 1, color, move, () => this.goTo(ply + 1));
      });
      listMoves(this._list, buttons);
    }
    markCurrent(this._list, this.plies);
  }
}
