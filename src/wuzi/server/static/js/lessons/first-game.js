// The course ends in a game against the easiest level.
import { postAsPlayer } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";

onSubmit(find("#first-game"), async () => {
  const game = await postAsPlayer("/api/games", { opponent: "computer", level: 1 });
  // The front page would next offer level 3, which is far too strong after a first game.
  for (const [name, value] of Object.entries({ level: "match", coach: "true" })) {
    localStorage.setItem(name, localStorage.getItem(name) ?? value);
  }
  return `/games/${game.id}`;
});
