import { postAsPlayer } from "./api.js";
import { find } from "./dom.js";
import { onSubmit } from "./forms.js";

// A browser may miss a refusal that comes while it is still sending, so no more is sent than
// it takes to be refused.
const PAST_THE_LIMIT = 1_000_001;

onSubmit(find("#upload"), async ({ file, ...options }) => {
  const path = `/games/upload?${new URLSearchParams(options)}`;
  return `/games/${(await postAsPlayer(path, file.slice(0, PAST_THE_LIMIT))).id}`;
});
