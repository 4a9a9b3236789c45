// The few system calls that Go's runtime needs. The module gets no files, no arguments and no environment.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const UNSUPPORTED = 52;
const REAL_TIME = 0;

/**
 * Returns the imports of a module that wants them of WASI.
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 * @param {(bytes: Uint8Array) => void} write gets what the module writes, as it does only when it crashes
 * @returns {WebAssembly.ModuleImports}
 */
export function systemCalls(module, memory, write) {
  const view = () => new DataView(memory());

  /** @type {(count: number, size: number) => number} */
  function noStrings(count, size) {
    view().setUint32(count, 0, true);
    view().setUint32(size, 0, true);
    return SUCCESS;
  }

  /** @type {Record<string, (...numbers: number[]) => number>} */
  const calls = {
    args_get: () => SUCCESS,
    args_sizes_get: noStrings,
    environ_get: () => SUCCESS,
    environ_sizes_get: noStrings,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    sched_yield: () => SUCCESS,

    clock_time_get(clock, _precision, result) {
      // Go takes a time of zero for a broken clock.
      const milliseconds = clock === REAL_TIME ? Date.now() : performance.now() + 1;
      view().setBigUint64(result, BigInt(Math.round(milliseconds * 1e6)), true);
      return SUCCESS;
    },
    random_get(start, size) {
      crypto.getRandomValues(new Uint8Array(memory(), start, size));
      return SUCCESS;
    },
    poll_oneoff(_subscriptions, _events, _count, eventCount) {
      view().setUint32(eventCount, 0, true);
      return SUCCESS;
    },
    fd_write(_descriptor, parts, count, total) {
      let size = 0;
      for (let part = parts; part < parts + 8 * count; part += 8) {
        const bytes = new Uint8Array(memory(), view().getUint32(part, true), view().getUint32(part + 4, true));
        write(bytes);
        size += bytes.length;
      }
      view().setUint32(total, size, true);
      return SUCCESS;
    },
    proc_exit(status) {
      throw new Error(`exit status ${status}`);
    },
  };
  const unsupported = () => UNSUPPORTED;
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? unsupported]));
}
