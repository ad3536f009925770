// The course ends in a game against the easiest level.
import { postAsPlayer } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";

onSubmit(find("#first-game"), async () => {
  const game = await postAsPlayer("/api/games", { opponent: "computer", level: 1 });
  return `/games/${game.id}`;
});
