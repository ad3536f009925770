import { text } from "./texts.js";

const PATIENCE_MS = 60_000;
// A browser may miss a refusal that comes while it is still sending, so no more of a file is sent
// than it takes to be refused.
const PAST_THE_FILE_LIMIT = 20_000_001;

/** A refusal or a failure, whose message can be shown as it is. */
export class RequestError extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] a file as it is, anything else as JSON
 */
async function exchange(method, path, body) {
  const isJson = body && !(body instanceof Blob);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(path, {
    method,
    headers: isJson ? { "content-type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
    signal: patience.signal,
  }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new RequestError(refusal?.detail ?? text("offline"), response?.status ?? 0);
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(method, path, body) {
  const response = await exchange(method, path, body);
  return response.status === 204 ? null : response.json();
}

/** A visitor becomes a guest, unless another tab has signed in since this page was sent. */
export async function beSomebody() {
  if (!document.body.dataset.user) await request("POST", "/api/guests/if-nobody");
  document.body.dataset.user ||= "guest";
}

/** @param {string} path @param {object} [body] */
export async function postAsPlayer(path, body) {
  await beSomebody();
  return request("POST", path, body);
}

/** @param {string} path @param {File} file @param {Record<string, string>} [options] */
export function sendFile(path, file, options) {
  const query = new URLSearchParams({ ...options, name: file.name });
  return postAsPlayer(`${path}?${query}`, file.slice(0, PAST_THE_FILE_LIMIT));
}

/** @param {string} path @param {object} body @param {string} name of the file to save */
export async function download(path, body, name) {
  const href = URL.createObjectURL(await (await exchange("POST", path, body)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}
