import { text } from "./texts.js";

const TIMEOUT_MS = 60_000;
const FILE_TIMEOUT_MS = 600_000;
// One byte more than the server accepts. Larger files are cut to this size, because a browser may
// miss an error response that arrives while it is still uploading.
const MAX_UPLOAD_BYTES = 20_000_001;

/** An error response or a network failure. Its message can be shown to the user. */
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
 * @property {number} [timeoutMs] the timeout
 * @property {AbortController} [controller] lets the caller cancel the request
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] a Blob is sent unchanged, anything else as JSON
 * @param {Options} [options]
 */
async function fetchOrThrow(method, path, body, options = {}) {
  const defaultMs = path.startsWith("/files/") ? FILE_TIMEOUT_MS : TIMEOUT_MS;
  const { timeoutMs = defaultMs, controller = new AbortController() } = options;
  setTimeout(() => controller.abort(), timeoutMs);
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
  const response = await fetchOrThrow(method, path, body, options);
  if (response.status === 204) return null;
  return response.json().catch(() => Promise.reject(new RequestError(text("offline"), null)));
}

/**
 * Start a guest session if nobody is logged in. The server checks too, because another tab may have
 * logged in since this page was loaded.
 */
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
  return postAsPlayer(`${path}?${query}`, file.slice(0, MAX_UPLOAD_BYTES), options);
}

/**
 * In-app browsers cannot save a `blob:`, so the browser is given the file's address instead.
 * @param {string} path @param {object} body @param {string} name of the file to save
 */
export async function download(path, body, name) {
  const controller = new AbortController();
  const { headers } = await fetchOrThrow("POST", path, body, { controller });
  controller.abort();
  const href = `${headers.get("content-location")}?${new URLSearchParams({ name })}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
