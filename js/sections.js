// Changes to a WebAssembly module for which Go's linker has no flag.
//
// https://webassembly.github.io/spec/core/binary/modules.html

const HEADER_SIZE = 8;
const MEMORY_SECTION = 5;
const DATA_SECTION = 11;
const PAGE_SIZE = 64 << 10;

// A data segment starts with these, then has its address, END, and its size.
const IN_FIRST_MEMORY = 0;
const I32_CONST = 0x41;
const END = 0x0b;

/** Reads a number that is not negative, and returns it with the offset that follows it.
 * @type {(bytes: Uint8Array, at: number) => [number, number]} */
function readNumber(bytes, at) {
  if (bytes[at] < 0x80) return [bytes[at], at + 1];
  const [rest, end] = readNumber(bytes, at + 1);
  return [bytes[at] - 0x80 + rest * 0x80, end];
}

/** The last byte stays under 0x40, so the number reads the same where it may have a sign.
 * @type {(number: number) => number[]} */
const numberBytes = (number) => (number < 0x40 ? [number] : [(number & 0x7f) | 0x80, ...numberBytes(number >> 7)]);

/** @type {(wasm: Uint8Array, id: number, change: (content: Uint8Array) => Uint8Array) => Uint8Array} */
function withSection(wasm, id, change) {
  for (let at = HEADER_SIZE; at < wasm.length; ) {
    const [size, start] = readNumber(wasm, at + 1);
    if (wasm[at] === id) {
      const content = change(wasm.subarray(start, start + size));
      const heading = Uint8Array.of(id, ...numberBytes(content.length));
      return Buffer.concat([wasm.subarray(0, at), heading, content, wasm.subarray(start + size)]);
    }
    at = start + size;
  }
  throw new Error(`the module has no section ${id}`);
}

/** @type {(wasm: Uint8Array, maxBytes: number) => Uint8Array} */
export function withMaxMemory(wasm, maxBytes) {
  const [oneMemory, hasMaximum] = [1, 1];
  return withSection(wasm, MEMORY_SECTION, (content) => {
    const [minimum] = readNumber(content, 2);
    return Uint8Array.of(oneMemory, hasMaximum, ...numberBytes(minimum), ...numberBytes(maxBytes / PAGE_SIZE));
  });
}

/** @type {(content: Uint8Array) => { address: number, bytes: Uint8Array }[]} */
function readSegments(content) {
  const segments = [];
  for (let [, at] = readNumber(content, 0); at < content.length; ) {
    if (content[at] !== IN_FIRST_MEMORY || content[at + 1] !== I32_CONST) throw new Error("an unknown sort of data");
    const [address, end] = readNumber(content, at + 2);
    const [size, start] = readNumber(content, end + 1);
    at = start + size;
    segments.push({ address, bytes: content.subarray(start, at) });
  }
  return segments.sort((a, b) => a.address - b.address);
}

/** Go cuts its data into 100,000 segments to leave out runs of zeros, but zeros compress and addresses do not.
 * @type {(wasm: Uint8Array) => Uint8Array} */
export function withOneDataSegment(wasm) {
  return withSection(wasm, DATA_SECTION, (content) => {
    const segments = readSegments(content);
    const [first, last] = [segments[0], segments[segments.length - 1]];
    const data = new Uint8Array(last.address + last.bytes.length - first.address);
    for (const { address, bytes } of segments) data.set(bytes, address - first.address);
    const place = [IN_FIRST_MEMORY, I32_CONST, ...numberBytes(first.address), END];
    return Buffer.concat([Uint8Array.of(1, ...place, ...numberBytes(data.length)), data]);
  });
}
