// Calls to the service, with the options that the screen shows and errors in the screen's words.

import { labelOf, settings } from "./settings.js";
import { formatNamed } from "./setup.js";

/** An Outage is a failure that may pass, and is no fault of the page. */
export class Outage extends Error {}

export const retryAfter = 1500; // ms

const silence = "The service does not answer: it may have stopped.";
const whatToGive = `Give a page's source, not its address, and put JSON-LD in <script type="application/ld+json">.`;

/** @type {(path: string, query: Record<string, string>, body: BodyInit, signal?: AbortSignal) => Promise<string>} */
export async function post(path, query, body, signal) {
  const mediaType = settings().markup === "xhtml" ? "application/xhtml+xml" : "text/html";
  const headers = typeof body === "string" ? { "Content-Type": `${mediaType}; charset=utf-8` } : undefined;
  let response, text;
  try {
    response = await fetch(`${path}?${new URLSearchParams(query)}`, { method: "POST", headers, body, signal });
    text = await response.text();
  } catch {
    throw new Outage(silence);
  }
  if (!response.ok) throw failureOf(response, text);
  return text;
}

/** @type {(response: Response, text: string) => Error} */
function failureOf({ status, headers }, text) {
  if (!headers.get("Content-Type")?.startsWith("application/problem+json")) {
    return status >= 500 ? new Outage(silence) : new Error(`A proxy before the service gave status ${status}.`);
  }
  if (status === 503 || status === 408) return new Outage("The service is busy.");
  const { detail, limit } = JSON.parse(text);
  if (status === 415) return new Error(`This is ${detail}. ${whatToGive}`);
  if (limit) return new Error(`The page is over the service's ${limit} limit. Whoever runs the service can raise it.`);
  return new Error(detail.replace(/^\w+(?=: )/, (/** @type {string} */ name) => labelOf(name) ?? name));
}

/** The parameters of an extraction. What is always tidy cannot also be strict.
 * @type {(tidy?: boolean) => Record<string, string>} */
export function extractQuery(tidy = false) {
  const { reading, markup, ...query } = settings();
  return reading === "default" || tidy ? query : { ...query, [reading]: "true" };
}

/** @type {(format: string, page: string, signal?: AbortSignal) => Promise<string>} */
export const formatted = (format, page, signal) =>
  post("extract", { ...extractQuery(formatNamed(format)?.tidy), format, indent: "true" }, page, signal);
