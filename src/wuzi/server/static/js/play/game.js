// A game as the server describes it, and the words for its parts.
import { otherColor } from "../board/board.js";
import { find } from "../dom.js";
import { text } from "../texts.js";

/**
 * @import { Color } from "../board/board.js"
 * @typedef {"first" | "second"} Seat
 *
 * @typedef {object} Player
 * @property {"account" | "guest" | "computer" | "free" | "deleted"} kind
 * @property {string | null} name
 * @property {Color | null} color
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {number | null} time_left
 *
 * @typedef {object} Setup
 * @property {"computer" | "local" | "friend"} opponent
 * @property {number} size
 * @property {object | null} clock
 * @property {number | null} level
 * @property {Seat | null} computer
 * @property {boolean} rated
 * @property {boolean} white_first
 * @property {string[]} black
 * @property {string[]} white
 * @property {Color} turn
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} seq
 * @property {Setup} setup
 * @property {string} phase
 * @property {string[]} moves
 * @property {Color} turn
 * @property {Seat | null} to_act
 * @property {(Color | "add_two")[]} choices
 * @property {Record<string, string>} forbidden
 * @property {{winner: Color | null, reason: string, line: string[]} | null} outcome
 * @property {Record<Seat, Player>} players
 * @property {Seat[]} you
 * @property {{id: number, kind: string, seat: Seat} | null} offer
 * @property {string[]} next_steps
 * @property {string | null} rematch
 *
 * @typedef {object} Room
 * @property {Record<Seat, boolean>} present
 * @property {Record<Seat, number>} claim_in
 * @property {number} spectators
 * @property {boolean} unseen_by_host
 * @property {boolean} clocks_stopped
 * @property {number} compiled
 * @property {boolean} computer_failed
 */

/** What this kind of game allows. */
export const policy = JSON.parse(find("#policy").textContent);

/** @param {Seat} seat @returns {Seat} */
export function otherSeat(seat) {
  return seat === "first" ? "second" : "first";
}

/** The seat of somebody who holds exactly one. @param {Game} game */
export function ownSeat(game) {
  return game.you.length === 1 ? game.you[0] : null;
}

/** @param {Game} game */
export function isOwnTurn(game) {
  return game.to_act !== null && game.you.includes(game.to_act);
}

/** Whether the server lists this command among the player's next steps. @param {Game} game @param {string} step */
export function can(game, step) {
  return game.next_steps.includes(step);
}

/** Until the opening settles the colours, a result counts the first seat as Black. @param {Game} game @param {Color} color @returns {Seat} */
export function seatOf(game, color) {
  return (game.players.first.color ?? "black") === color ? "first" : "second";
}

/** A seat by its colour, if it has one yet. @param {Game} game @param {Seat} seat */
export function sideName(game, seat) {
  const { color } = game.players[seat];
  return color ? colorName(game, color) : text(seat);
}

/** The colour that stands for `color` on this board. @param {Game} game @param {Color} color */
export function shownColor(game, color) {
  return game.setup.white_first ? otherColor(color) : color;
}

/** @param {Game} game @param {Color} color */
export function colorName(game, color) {
  return text(shownColor(game, color));
}

/** @param {Game} game @param {number} ply from 0 */
export function colorOfPly(game, ply) {
  return ply % 2 ? otherColor(game.setup.turn) : game.setup.turn;
}

/** @param {Game} game @param {Seat} seat */
export function playerName(game, seat) {
  const { kind, name } = game.players[seat];
  if (policy.one_screen) return sideName(game, seat);
  if (name || game.you.includes(seat)) return name ?? text("you");
  const hasTwin = kind === "guest" && game.players[otherSeat(seat)].kind === kind;
  return text(hasTwin ? `guest_${seat}` : kind);
}
