// The coach's warning against a move: its stones on the board, and its words and buttons.
import { otherColor, stonesOf } from "../board/board.js";
import { at, circle } from "../board/drawing.js";
import { ghost } from "../board/marks.js";
import { find } from "../dom.js";
import { sequence } from "../study/overlays.js";
import { text } from "../texts.js";
import { shownColor } from "./game.js";

/**
 * @import { Guidance } from "./guidance.js"
 * @import { Session } from "./session.js"
 */

/** The move that was held back, and the computer's win after it. @param {Session} session */
export function warningMarks({ game, warning }) {
  if (!warning) return [];
  const { size } = game.setup;
  const color = shownColor(game, game.turn);
  return [
    ...ghost(warning.move, size, color, false),
    at(warning.move, size, circle("warned", 0.5)),
    ...sequence(stonesOf(warning.line, otherColor(color)), size),
  ];
}

/** @param {Session} session @returns {Guidance | undefined} */
export function aboutWarning(session) {
  const { warning } = session;
  if (!warning) return;
  /** The button is about to go, and the keyboard's focus would go with it. @param {() => void} act */
  const backToBoard = (act) => () => {
    find('#board [tabindex="0"]').focus({ preventScroll: true });
    act();
  };
  const prompts = [
    { label: text("think_again"), act: backToBoard(() => session.dismissWarning()), primary: true },
    { label: text("play_anyway"), act: backToBoard(() => session.playAnyway()) },
  ];
  const points = { move: warning.move, reply: warning.line[0] };
  return { advice: text(`warning_${warning.threat ?? "win"}`, points), prompts, asks: true };
}
