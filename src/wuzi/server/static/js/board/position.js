// Converts a position from the server into the `Picture` that the board draws.
import { text } from "../texts.js";
import { otherColor, stonesOf } from "./board.js";

/**
 * @import { Color, Position as FullPosition } from "../messages.js"
 * @typedef {Omit<FullPosition, "rule">} Position
 */

/** @param {Position} position @returns {Color} */
export function turnOf({ first, moves }) {
  return moves.length % 2 ? otherColor(first) : first;
}

/** @param {Position} position @param {boolean} [whiteFirst] draw each colour as the other */
export function pictureOf({ size, black, white, first, moves }, whiteFirst = false) {
  /** @param {Color} color */
  const shown = (color) => (whiteFirst ? otherColor(color) : color);
  const played = stonesOf(moves, shown(first));
  const stones = [
    ...black.map((point) => ({ point, color: shown("black") })),
    ...white.map((point) => ({ point, color: shown("white") })),
    ...played,
  ];
  return { size, stones, last: played[played.length - 1]?.point };
}

/**
 * For each forbidden point, a message that says why.
 * @param {Record<string, string>} [forbidden]
 */
export function explainFouls(forbidden = {}) {
  return Object.fromEntries(
    Object.entries(forbidden).map(([point, kind]) => [point, text(kind, { point })]),
  );
}
