// The WebAssembly module, and its one instance. js/wasm/main.go is the other side.

import { compile } from "#compile";

import { EngineError } from "./errors.js";
import { MAX_KEPT_MEMORY, MAX_MEMORY } from "./memory.js";
import { systemCalls } from "./wasi.js";

/** @import { Failure } from "./errors.js" */

/**
 * The header of a reply, as docs/protocol.md has it.
 * @typedef {object} Reply
 * @property {string} [page]
 * @property {Failure} [error]
 * @property {{ code: string, message: string, line: number, column: number }[]} [diagnostics]
 * @property {{ code: string, message: string }[]} [warnings]
 */

/** @typedef {{ reply: Reply, result: string }} Answer */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(maxMemory: number) => void} start
 * @property {(size: number) => number} reserve
 * @property {(headerSize: number, bodySize: number) => number} prepare
 * @property {(bodySize: number) => void} run
 */

const MAX_INT32 = 2 ** 31 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true }); // CSV starts with one

/** Its methods never wait, so calls cannot interleave. */
class Instance {
  /** False once it has crashed, which leaves Go's runtime in an unknown state, or has grown large. */
  isUsable = true;
  /** The start of what Go wrote about its crash. */
  lastWords = "";
  /** @type {Exports} */
  #exports = /** @type {never} */ (undefined);
  /** @type {Answer} */
  #answer = { reply: {}, result: "" };

  /** @type {(module: WebAssembly.Module) => Promise<Instance>} */
  static async of(module) {
    const instance = new Instance();
    const memory = () => instance.#exports.memory.buffer;
    const { exports } = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: systemCalls(module, memory, instance.#log.bind(instance)),
      itemgraph: { reply: instance.#receive.bind(instance) },
    });
    instance.#exports = /** @type {Exports} */ (/** @type {unknown} */ (exports));
    instance.#exports._initialize();
    instance.#exports.start(MAX_MEMORY);
    return instance;
  }

  /** Returns the size of the largest body that a request takes, or 0 if it would be refused whatever its body.
   * @param {string} header */
  maxSize(header) {
    return this.#prepare(header, 0);
  }

  /** @type {(header: string, body: string | Uint8Array) => Answer} */
  answer(header, body) {
    // A string has at least as many bytes as its length, so most that are too long are refused before they are encoded.
    if (this.#prepare(header, body.length) > 0) this.#exports.run(this.#write(body));
    this.isUsable = this.#exports.memory.buffer.byteLength <= MAX_KEPT_MEMORY;
    const answer = this.#answer;
    this.#answer = { reply: {}, result: "" };
    return answer;
  }

  /** @type {(header: string, bodySize: number) => number} */
  #prepare(header, bodySize) {
    return this.#exports.prepare(this.#write(header), Math.min(bodySize, MAX_INT32));
  }

  /** Puts text or bytes in the module's buffer, and returns their size.
   * @type {(data: string | Uint8Array) => number} */
  #write(data) {
    if (typeof data !== "string") {
      this.#reserve(data.length).set(data);
      return data.length;
    }
    // Pages are mostly ASCII, so nearly all fit in this room, and need no copy in between.
    const { read, written } = encoder.encodeInto(data, this.#reserve(Math.ceil(data.length * 1.5)));
    return read === data.length ? written : this.#write(encoder.encode(data));
  }

  /** @param {number} size */
  #reserve(size) {
    const start = this.#exports.reserve(size); // which may replace the memory's buffer
    return new Uint8Array(this.#exports.memory.buffer, start, size);
  }

  /** @param {Uint8Array} bytes */
  #log(bytes) {
    const kept = 500;
    if (this.lastWords.length < kept) this.lastWords += decoder.decode(bytes.subarray(0, kept));
  }

  /** @type {(header: number, headerSize: number, result: number, resultSize: number) => void} */
  #receive(header, headerSize, result, resultSize) {
    const { buffer } = this.#exports.memory;
    this.#answer = {
      reply: JSON.parse(decoder.decode(new Uint8Array(buffer, header, headerSize))),
      result: decoder.decode(new Uint8Array(buffer, result, resultSize)),
    };
  }
}

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Instance | undefined} */
let current;
/** @type {Promise<void> | undefined} */
let starting;

async function start() {
  try {
    module ??= await compile();
    current = await Instance.of(module);
  } catch (cause) {
    throw new EngineError(`itemgraph.wasm could not be started: ${cause}`, { cause });
  } finally {
    starting = undefined;
  }
}

/** The module met a limit of WebAssembly's. */
export class Overflow extends Error {
  /** @param {"stack" | "memory"} limit @param {string} message */
  constructor(limit, message) {
    super(message);
    this.limit = limit;
  }
}

/** @type {(cause: unknown, lastWords: string) => Error} */
function explainCrash(cause, lastWords) {
  // Firefox has a name of its own for a full stack.
  const isStackFull = cause instanceof RangeError || (cause instanceof Error && cause.name === "InternalError");
  if (isStackFull) return new Overflow("stack", "nested too deeply for the JavaScript stack");
  if (lastWords.includes("out of memory")) {
    return new Overflow("memory", `over the memory limit of ${MAX_MEMORY >> 20} MiB`);
  }
  return new EngineError(`itemgraph.wasm failed: ${lastWords || cause}`, { cause });
}

/**
 * Does some work with an instance, which is made first if need be.
 * @template T
 * @param {(instance: Instance) => T} work
 * @returns {Promise<T>}
 */
export async function withInstance(work) {
  // Another call that waited for the same instance may have spoilt it.
  while (!current) await (starting ??= start());
  const instance = current;
  try {
    return work(instance);
  } catch (cause) {
    instance.isUsable = false;
    throw explainCrash(cause, instance.lastWords);
  } finally {
    if (!instance.isUsable) current = undefined;
  }
}
