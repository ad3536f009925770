import { text } from "../texts.js";

/**
 * @import { ReviewRow } from "../messages.js"
 * @import { Analyst } from "./analyst.js"
 * @import { Study } from "./study.js"
 * @import { Node } from "./tree.js"
 */

/** The user's search for a better move in place of one mistake. It never changes the study. */
export class Retry {
  /**
   * @param {Study} study @param {Analyst} analyst @param {() => void} redraw
   * @param {Node} start the position before the mistake
   * @param {ReviewRow} mistake
   */
  constructor(study, analyst, redraw, start, mistake) {
    const number = start.path().length + 1;
    this.start = start;
    this.mistake = mistake;
    /** The move that was tried last, and then the answer to it. @type {string[]} */
    this.line = [];
    this.isJudging = false;
    this.isSolved = false;
    this.feedback = text("find_better", { number, color: text(study.shown(mistake.color)) });
    this._study = study;
    this._analyst = analyst;
    this._redraw = redraw;
  }

  /** @param {string} move */
  attempt(move) {
    const { best, point, line, enough } = this.mistake;
    this.line = [move];
    this.isJudging = true;
    this.feedback = text("thinking");
    if (move === best || move === point) {
      this._conclude(move, move === best, move === best ? [] : line);
      return;
    }
    const position = this._study.position(this.start);
    position.moves.push(move);
    this._analyst.ask("judge", { position, enough }, (message) => {
      if (message.type === "verdict") this._conclude(move, message.good, message.line);
      if (message.type === "error") this._conclude(move, false, [], message.detail);
    });
    this._redraw();
  }

  showAnswer() {
    const { best, missed_line } = this.mistake;
    if (this.isJudging) return;
    this.isSolved = true;
    this.line = missed_line.length ? missed_line : [best];
    this.feedback = text("answer", { best });
    this._redraw();
  }

  /** @param {string} move @param {boolean} good @param {string[]} answer @param {string} [error] */
  _conclude(move, good, answer, error) {
    const { best } = this.mistake;
    const praise = text(move === best ? "found_better" : "found_other", { move, best });
    this.isJudging = false;
    this.isSolved = this.isSolved || good;
    this.line = good ? [move] : [move, ...answer];
    this.feedback = error ?? (good ? praise : text("not_better", { move }));
    this._redraw();
  }
}
