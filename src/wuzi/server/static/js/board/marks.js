// Marks on the board: the last move, move numbers, the winning line, fouls and hints.
import { at, circle, locate, stone, svg } from "./drawing.js";

/** @import { Picture } from "./board.js" */

/** @param {string[]} line @param {number} size */
function winningLine(line, size) {
  const [from, to] = [line[0], line[line.length - 1]].map((point) => locate(point, size));
  return svg("line", { class: "winning-line", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

/** @param {Picture} picture */
export function marksOf({ size, stones, last, line = [], fouls = {}, hint, numbered }) {
  const marks = line.map((point) => at(point, size, circle("winning-stone", 0.46)));
  if (line.length && !numbered) marks.push(winningLine(line, size));
  for (const { point, color, number } of numbered ? stones : []) {
    if (!number) continue;
    marks.push(at(point, size, svg("text", { class: `numeral on-${color}` }, `${number}`)));
  }
  if (last) marks.push(at(last, size, numbered ? circle("last-ring", 0.44) : circle("last", 0.13)));
  for (const point of Object.keys(fouls)) {
    const cross = svg("path", { class: "foul", d: "M-.2-.2L.2.2M.2-.2L-.2.2" });
    marks.push(at(point, size, cross));
  }
  if (hint) marks.push(at(hint, size, circle("hint", 0.4)));
  return marks;
}

/**
 * A translucent preview of a move. While it waits for a second tap (`aimed`), it also has
 * cross-hairs, because the finger hides the stone.
 * @param {string} point @param {number} size @param {string} color @param {boolean} aimed
 */
export function ghost(point, size, color, aimed) {
  const faint = svg("g", { class: "ghost" }, stone(color));
  if (!aimed) return [at(point, size, faint)];
  const { x, y } = locate(point, size);
  const guides = svg("path", { class: "guide", d: `M0 ${y}H${size - 1}M${x} 0V${size - 1}` });
  return [guides, at(point, size, faint, circle("aim", 0.52))];
}
