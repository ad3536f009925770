// The card that says what is going on, and offers the buttons that answer it.
import { find, make, setText } from "../dom.js";
import { text } from "../texts.js";
import { colorName, isOwnTurn, otherSeat, ownSeat, playerName } from "./game.js";
import { describeResult } from "./result.js";

/**
 * @import { Game } from "./game.js"
 * @import { Session } from "./session.js"
 * @typedef {{label: string, act: () => unknown, primary?: boolean}} Prompt
 * @typedef {{advice: string, prompts?: Prompt[], asks?: boolean}} Guidance
 */

const FIRST_COMPILED_LEVEL = 5;

/** @param {Game} game */
function headline(game) {
  if (!game.to_act) {
    const host = game.players.first.kind === "free" ? "second" : "first";
    const invited = () => text("invited", { name: playerName(game, host) });
    return describeResult(game)?.title ?? (game.you.length ? text("waiting") : invited());
  }
  if (game.to_act === game.setup.computer) return text("thinking");
  if (ownSeat(game)) return text(isOwnTurn(game) ? "your_turn" : "opponents_turn");
  if (game.phase === "playing") return text("turn_of", { color: colorName(game, game.turn) });
  return text("their_turn", { name: playerName(game, game.to_act) });
}

/** @param {Session} session @returns {Guidance | undefined} */
function aboutOffer(session) {
  const { game } = session;
  const { offer } = game;
  if (!offer) return;
  if (game.you.includes(offer.seat)) return { advice: text("offer_sent") };
  const advice = text(`offered_${offer.kind}`, { name: playerName(game, offer.seat) });
  if (!game.you.length) return { advice };
  const prompts = [true, false].map((accept) => ({
    label: text(accept ? "accept" : "decline"),
    act: () => session.send("answer", { offer: offer.id, accept }),
    primary: accept,
  }));
  return { advice, prompts, asks: true };
}

/** @param {Session} session @returns {Guidance | undefined} */
function aboutEnd(session) {
  const { game } = session;
  const advice = describeResult(game)?.why;
  if (!advice) return;
  /** @type {Prompt[]} */
  const prompts = [];
  const gone = Object.values(game.players).some(({ kind }) => ["free", "deleted"].includes(kind));
  if (game.rematch) {
    prompts.push({
      label: text("next_game"),
      act: () => location.assign(`/games/${game.rematch}`),
    });
  } else if (game.you.length && !gone) {
    const label = text(game.setup.opponent === "friend" ? "rematch" : "play_again");
    prompts.push({ label, act: () => session.send("rematch"), primary: true });
  }
  if (game.moves.length) {
    prompts.push({
      label: text("review"),
      act: () => location.assign(`/games/${game.id}/analysis`),
    });
  }
  return { advice, prompts };
}

/** @param {Session} session @returns {Guidance | undefined} */
function aboutWaiting(session) {
  const { game } = session;
  if (game.phase !== "waiting") return;
  const advice = text("waiting_advice");
  if (game.you.length) return { advice };
  const prompt =
    game.setup.rated && document.body.dataset.user !== "account"
      ? {
          label: text("log_in_to_join"),
          act: () => location.assign(`/login?next=/games/${game.id}`),
        }
      : { label: text("join"), act: () => session.join() };
  return { advice, prompts: [{ ...prompt, primary: true }], asks: true };
}

/** @param {Session} session @returns {Guidance | undefined} */
function aboutAbsence(session) {
  const { game, room, connected } = session;
  const seat = ownSeat(game);
  if (!(seat && room && connected && game.setup.opponent === "friend")) return;
  if (room.claim_in[otherSeat(seat)] > 0) return;
  const prompts = [{ label: text("claim"), act: () => session.send("claim"), primary: true }];
  return { advice: text("opponent_gone"), prompts, asks: true };
}

/** @param {Session} session @returns {Guidance | undefined} */
function aboutOpening(session) {
  const { game } = session;
  if (game.phase === "playing") return;
  if (!isOwnTurn(game))
    return { advice: text(game.choices.length ? "others_choice" : "others_place") };
  const names = { first: colorName(game, "black"), second: colorName(game, "white") };
  const prompts = game.choices.map((choice) => ({
    label:
      choice === "add_two" ? text(choice) : text("take_color", { color: colorName(game, choice) }),
    act: () => session.send("choose", { choice }),
  }));
  return { advice: text(game.phase, names), prompts, asks: true };
}

/** @param {Game} game @returns {Guidance} */
function aboutPlay(game) {
  const seat = ownSeat(game);
  const color = seat && game.players[seat].color;
  if (!game.you.length) return { advice: text("spectating") };
  if (Object.keys(game.forbidden).length) return { advice: text("fouls_marked") };
  return { advice: color ? text("you_play", { color: colorName(game, color) }) : "" };
}

let shownPrompts = "";

/** Buttons that stay the same are kept, and keep the focus. @param {Prompt[]} prompts @param {Game} game */
function showPrompts(prompts, game) {
  const key = [game.offer?.id, ...prompts.map(({ label }) => label)].join();
  if (key === shownPrompts) return;
  shownPrompts = key;
  const buttons = prompts.map(({ label, act, primary }) => {
    const button = make("button", primary ? "primary" : "", label);
    button.addEventListener("click", act);
    return button;
  });
  find("#prompts").replaceChildren(...buttons);
}

/** @param {Session} session @param {string} note what the player is doing on this page alone */
export function showStatus(session, note) {
  const { game, room } = session;
  const { level, computer } = game.setup;
  const waitsForEngine = game.to_act === computer && (level ?? 0) >= FIRST_COMPILED_LEVEL;
  /** @type {HTMLProgressElement} */
  const progress = find("#compiling");
  progress.value = room?.compiled ?? 1;
  progress.hidden = !waitsForEngine || progress.value >= 1;
  const guidance =
    aboutOffer(session) ??
    aboutEnd(session) ??
    aboutWaiting(session) ??
    aboutAbsence(session) ??
    aboutOpening(session) ??
    aboutPlay(game);
  const advice = progress.hidden ? (game.offer ? "" : note) || guidance.advice : text("compiling");
  setText(find("#headline"), headline(game));
  setText(find("#advice"), advice);
  find(".status").classList.toggle("asks", Boolean(guidance.asks));
  showPrompts(guidance.prompts ?? [], game);
}
