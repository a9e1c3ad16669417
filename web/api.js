// Calling the public routes.

import { language, say } from "./language.js";
import { askForToken, savedToken } from "./token.js";

/** @import { Fields, Options } from "./replies.js" */

/** @typedef {Blob | FormData | object} Body A file, an upload, or cases to send as JSON. */

const BUSY_RETRIES = 3;

/** A failure whose message is meant for the editor. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status, if the service refused.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Fields} Route
 * @param {Route} route
 * @param {Options} options
 * @param {Body} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<import("./replies.js").Reply<Route>>}
 */
export async function reply(route, options, body, signal) {
  return (await post(route, { ...options, format: "json" }, body, signal)).json();
}

/**
 * The notes of a reply that is a file.
 * @param {Response} response
 */
export function notesOf(response) {
  // A comma inside a note is percent-encoded, so the browser's joining of the headers can be undone.
  return response.headers.get("Givens-Note")?.split(", ").map(decodeURIComponent) ?? [];
}

/**
 * Calls a route. It asks for the token if the server wants one, and waits if the server is busy.
 * @param {string} route
 * @param {Options} options
 * @param {Body} body
 * @param {AbortSignal} [signal]
 */
export async function post(route, options, body, signal) {
  // A puzzle's rules are settled when it is read. After that, a label such as "Sudoku X" must not change them.
  const given = Object.entries({ lang: language(), variant: "none", ...options }).filter(
    ([, value]) => value !== undefined,
  );
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const bytes = body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body);
  for (let retries = 0; ;) {
    const token = savedToken();
    const headers = new Headers({ "Givens-Page": "1", ...(token && { Authorization: `Bearer ${token}` }) });
    const response = await send(`${route}?${query}`, { method: "POST", headers, body: bytes, signal });
    if (response.ok) return response;
    if (response.status === 401) {
      if (await askForToken()) continue;
      throw new Refusal(
        say("this server checks nothing without its token", "este servidor no comprueba nada sin su clave"),
      );
    } else if (response.status === 503 && retries++ < BUSY_RETRIES) {
      await new Promise((resume) => setTimeout(resume, 1000));
    } else {
      const problem = await response.json().catch(() => ({}));
      const bare = say("the server answered", "el servidor ha respondido");
      throw new Refusal(problem.detail ?? `${bare} ${response.status}`, response.status);
    }
  }
}

/**
 * `fetch`, with a lost connection put in plain words.
 * @param {string} url
 * @param {RequestInit} request
 */
export async function send(url, request) {
  try {
    return await fetch(url, request);
  } catch {
    request.signal?.throwIfAborted();
    throw new Refusal(
      say(
        "the server cannot be reached. Your work is still here; try again in a moment",
        "no hay conexión con el servidor. Su trabajo sigue aquí; inténtelo de nuevo en un momento",
      ),
    );
  }
}
