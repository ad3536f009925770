import { sendFile } from "./api.js";
import { find } from "./dom.js";
import { onSubmit } from "./forms.js";

onSubmit(find("#upload"), async ({ file, ...options }) => {
  return `/games/${(await sendFile("/files/play", file, options)).id}`;
});
