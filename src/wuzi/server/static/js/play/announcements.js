// Announces what has changed in the game, in a toast or to a screen reader.
import { find } from "../dom.js";
import { toast } from "../notices.js";
import { text } from "../texts.js";
import { colorName, colorOfPly } from "./game.js";

/** @import { GameView } from "../messages.js" */

/** @param {GameView} game @param {GameView} previous @param {number} [withdrawn] an offer's id */
export function announce(game, previous, withdrawn) {
  const sentences = game.moves.slice(previous.moves.length).map((point, index) => {
    const color = colorName(game, colorOfPly(game, previous.moves.length + index));
    if (point === "pass") toast(text("passed", { color }));
    return point === "pass" ? "" : text("played", { color, point });
  });
  const tookBack = game.moves.length < previous.moves.length;
  if (tookBack) sentences.push(text("took_back"));
  if (sentences.length) find("#announcer").textContent = sentences.join(" ");
  const ownOfferEnded = previous.offer && !game.offer && game.you.includes(previous.offer.seat);
  const nothingCameOfIt = !sentences.length && game.phase === previous.phase && !game.rematch;
  const wasWithdrawn = previous.offer?.id === withdrawn || game.seq === previous.seq;
  if (ownOfferEnded && nothingCameOfIt && !wasWithdrawn) toast(text("offer_declined"));
}
