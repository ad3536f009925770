import { text } from "./texts.js";

const PATIENCE_MS = 30_000;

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
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(path, {
    method,
    headers: isJson ? { "content-type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  throw new RequestError(answer?.detail ?? text("offline"), response?.status ?? 0);
}

/**
 * A POST for which a visitor becomes a guest, if they are nobody yet.
 * @param {string} path
 * @param {object} [body]
 */
export async function postAsPlayer(path, body) {
  // Another tab may have signed in since this page was sent, and must not be signed out.
  if (!document.body.dataset.user) await request("POST", "/api/guests/if-nobody");
  return request("POST", path, body);
}
