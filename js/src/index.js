// The three calls. api.d.ts has their types and their documentation.

import { Overflow, withInstance } from "./engine.js";
import { errorOf, LimitError, OptionError } from "./errors.js";
import { describe, isResponse, readBody } from "./page.js";

export {
  EngineError,
  ItemgraphError,
  LimitError,
  NotAPageError,
  OptionError,
  PageError,
  StatusError,
} from "./errors.js";

/** @import { Diagnostic, Page, Warning } from "./api.js" */
/** @import { Answer } from "./engine.js" */

/**
 * @typedef {object} Handlers
 * @property {(diagnostic: Diagnostic) => unknown} [onDiagnostic]
 * @property {(warning: Warning) => unknown} [onWarning]
 */
/** @typedef {Handlers & Record<string, unknown>} Options */
/** @typedef {string | URL | null | undefined} Address */
/** @typedef {string | { toml: string }} OneKind */

/** @type {(html: Page, url?: Address | Options, options?: Options) => Promise<unknown>} */
export async function extract(html, url, options) {
  return call({ command: "extract" }, html, ...placed(url, options));
}

/** @type {(html: Page, url?: Address | Options, options?: Options) => Promise<unknown>} */
export async function lint(html, url, options) {
  return call({ command: "lint" }, html, ...placed(url, options));
}

/**
 * @param {OneKind | OneKind[]} kind
 * @param {Page} html
 * @param {Address | Options} [url]
 * @param {Options} [options]
 */
export async function table(kind, html, url, options) {
  const kinds = [kind].flat();
  if (kinds.length === 0 || !kinds.every(isKind)) {
    throw new OptionError('a table needs a kind, such as "auto", "product" or { toml: text }');
  }
  const isBuiltIn = kinds.every((one) => typeof one === "string");
  const [address, given] = placed(url, options);
  const request = { command: "extract", kinds: isBuiltIn ? undefined : kinds.map(sourceOf) };
  const rows = await call(request, html, address, { ...given, table: isBuiltIn ? kind : undefined });
  return given.each || given.format ? rows : rows[0];
}

/** @type {(kind: OneKind) => boolean} */
function isKind(kind) {
  const text = typeof kind === "string" ? kind : kind?.toml;
  return typeof text === "string" && /[^\s,]/.test(text);
}

/** A name among files becomes a file too, so that the kinds keep their order.
 * @type {(kind: OneKind) => string} */
const sourceOf = (kind) => (typeof kind === "string" ? `extends = ${JSON.stringify(kind)}` : kind.toml);

/** Lets the options stand in the place of an address that is left out.
 * @type {(url: Address | Options, options?: Options) => [string | undefined, Options]} */
function placed(url, options) {
  if (typeof url === "string" || url instanceof URL) return [String(url), options ?? {}];
  return [undefined, url ?? options ?? {}];
}

/** @type {(name: string) => string} */
const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** Spells the options that a message names as this package does.
 * @type {(message: string) => string} */
const respelled = (message) =>
  message.replace(/\b(max|on)(_[a-z]+)+/g, (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));

/**
 * @param {{ command: string, kinds?: string[] }} request
 * @param {Page} html
 * @param {string | undefined} url
 * @param {Options} given
 */
async function call(request, html, url, { onDiagnostic, onWarning = warnOnce, ...named }) {
  const options = Object.fromEntries(Object.entries(named).map(([name, value]) => [snakeCase(name), value]));
  options.format ??= "json"; // rows would come as jsonl
  const header = toJSON({ ...request, ...describe(html), url, options, diagnostics: Boolean(onDiagnostic) });

  const { reply, result } = await exchange(header, html, url);
  if (reply.error) throw errorOf({ ...reply.error, message: respelled(reply.error.message) }, reply.page);
  const page = reply.page ?? null;
  for (const found of reply.diagnostics ?? []) onDiagnostic?.({ page, ...found });
  for (const { code, message } of reply.warnings ?? []) onWarning({ page, code, message: respelled(message) });
  return named.format ? result : JSON.parse(result);
}

/** JSON.stringify would make null of NaN, and drop a function, so that a wrong option would pass for none.
 * @type {(header: object) => string} */
function toJSON(header) {
  return JSON.stringify(header, (name, value) => {
    const isLost = typeof value === "number" ? !Number.isFinite(value) : typeof value === "function";
    if (isLost || typeof value === "bigint" || typeof value === "symbol") {
      throw new OptionError(respelled(`${name}: the value is not a string, a finite number, a boolean or a list`));
    }
    return value;
  });
}

/** @type {(header: string, html: Page, url: string | undefined) => Promise<Answer>} */
async function exchange(header, html, url) {
  try {
    const body = isResponse(html) ? await readBody(html, await withInstance((go) => go.maxSize(header))) : html;
    return await withInstance((go) => go.answer(header, typeof body === "string" ? body : bytesOf(body)));
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    throw new LimitError(error.message, withoutPassword(url ?? (isResponse(html) ? html.url : "")), error.limit);
  }
}

/** @type {(body: Uint8Array | ArrayBuffer) => Uint8Array} */
const bytesOf = (body) =>
  ArrayBuffer.isView(body) ? new Uint8Array(body.buffer, body.byteOffset, body.byteLength) : new Uint8Array(body);

/** @type {(address: string) => string | undefined} */
const withoutPassword = (address) => address.replace(/\/\/[^/]*@/, "//") || undefined;

/** @type {Set<string>} */
const shown = new Set();

/** @type {(warning: Warning) => void} */
function warnOnce({ message }) {
  if (!shown.has(message)) console.warn(`itemgraph: ${message}`);
  shown.add(message);
}
