/** @typedef {Record<string, string>} Query */

/**
 * @param {string} endpoint
 * @param {Query} query
 */
export function address(endpoint, query = {}) {
  return `api/${endpoint}?${new URLSearchParams(query)}`;
}

/**
 * Throws an Error whose message is fit to show.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The studio is not answering. Is “hymm studio” still running?");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** @param {string} endpoint */
export function get(endpoint) {
  return call(address(endpoint));
}

/**
 * @param {string} endpoint
 * @param {Query} [query]
 * @param {Blob} [body]
 */
export function post(endpoint, query, body) {
  return call(address(endpoint, query), { method: "POST", body });
}
