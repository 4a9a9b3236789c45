// Turns what is passed as a page into what a request's header says of it, and its body.

/** @import { Page } from "./api.js" */

/** It goes by shape, since a library or another realm has a Response class of its own.
 * @param {unknown} page
 * @returns {page is Response} */
export function isResponse(page) {
  return typeof page === "object" && page !== null && "status" in page && "arrayBuffer" in page;
}

/** @type {(page: Page) => object} */
export function describe(page) {
  if (typeof page === "string") return { text: true };
  if (isResponse(page)) {
    if (page.bodyUsed) throw new TypeError("the response's body has been read; pass its text, and the address");
    return { response: { url: page.url, status: page.status, content_type: page.headers.get("Content-Type") ?? "" } };
  }
  const kind = Object.prototype.toString.call(page).slice("[object ".length, -1);
  if (kind === "Uint8Array" || kind === "ArrayBuffer") return {};
  const hint = kind === "Promise" ? "; await it first" : "";
  throw new TypeError(`a page is a string, a Uint8Array or a Response, not ${kind}${hint}`);
}

/**
 * Reads a response's body until it ends or is past a size, so that an endless one costs no more than that.
 * @type {(response: Response, maxSize: number) => Promise<Uint8Array>}
 */
export async function readBody(response, maxSize) {
  if (!response.body?.getReader) return new Uint8Array(await response.arrayBuffer());
  const reader = response.body.getReader();
  /** @type {Uint8Array[]} */
  const parts = [];
  let size = 0;
  while (maxSize > 0 && size <= maxSize) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  // This frees the connection. It is not awaited, since that of a cloned response waits for the clone's.
  reader.cancel().catch(() => {});

  const body = new Uint8Array(size);
  let at = 0;
  for (const part of parts) {
    body.set(part, at);
    at += part.length;
  }
  return body;
}
