import { text } from "./texts.js";

const PATIENCE_MS = 60_000;
const FILE_PATIENCE_MS = 600_000;
// A browser may miss a refusal that comes while it is still sending, so no more of a file is sent
// than it takes to be refused.
const PAST_THE_FILE_LIMIT = 20_000_001;

/** A refusal or a failure, whose message can be shown as it is. */
export class RequestError extends Error {
  /** @param {string} message @param {Response | null} response */
  constructor(message, response) {
    super(message);
    /** 0 if there was no answer. */
    this.status = response?.status ?? 0;
    this.retrySeconds = Number(response?.headers.get("retry-after") ?? 0);
  }
}

/**
 * @typedef {object} Options
 * @property {number} [patienceMs]
 * @property {AbortController} [controller] by which the caller can cancel
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] a file as it is, anything else as JSON
 * @param {Options} [options]
 */
async function exchange(method, path, body, options = {}) {
  const usual = path.startsWith("/files/") ? FILE_PATIENCE_MS : PATIENCE_MS;
  const { patienceMs = usual, controller = new AbortController() } = options;
  setTimeout(() => controller.abort(), patienceMs);
  const isJson = body && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "content-type": "application/json" } : {});
  // The server refuses the request if another tab has logged in as somebody else.
  const { account } = document.body.dataset;
  if (account) headers.set("wuzi-account", account);
  const response = await fetch(path, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
    signal: controller.signal,
  }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new RequestError(refusal?.detail ?? text("offline"), response);
}

/**
 * @param {string} method @param {string} path @param {object} [body] @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, options) {
  const response = await exchange(method, path, body, options);
  if (response.status === 204) return null;
  return response.json().catch(() => Promise.reject(new RequestError(text("offline"), null)));
}

/** A visitor becomes a guest, unless another tab has signed in since this page was sent. */
export async function ensureGuest() {
  if (!document.body.dataset.user) await request("POST", "/api/guests/if-nobody");
  document.body.dataset.user ||= "guest";
}

/** @param {string} path @param {object} [body] @param {Options} [options] */
export async function postAsPlayer(path, body, options) {
  await ensureGuest();
  return request("POST", path, body, options);
}

/** @param {string} path @param {File} file @param {Record<string, string>} [fields] @param {Options} [options] */
export function sendFile(path, file, fields, options) {
  const query = new URLSearchParams({ ...fields, name: file.name });
  return postAsPlayer(`${path}?${query}`, file.slice(0, PAST_THE_FILE_LIMIT), options);
}

/**
 * In-app browsers cannot save a `blob:`, so the browser is given the file's address instead.
 * @param {string} path @param {object} body @param {string} name of the file to save
 */
export async function download(path, body, name) {
  const controller = new AbortController();
  const { headers } = await exchange("POST", path, body, { controller });
  controller.abort();
  const href = `${headers.get("content-location")}?${new URLSearchParams({ name })}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
