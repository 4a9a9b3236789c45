// The playground's state as the fragment of a link. A fragment is never sent to a server.

const maxBytes = 16 << 20;

/** @type {(state: Record<string, unknown>) => Promise<string>} */
export async function pack(state) {
  const compressed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(fragment: string) => Promise<Record<string, unknown>>} */
export async function unpack(fragment) {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxBytes) throw new Error("too large");
      controller.enqueue(chunk);
    },
  });
  const bytes = Uint8Array.from(binary, (c) => c.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(inflated.pipeThrough(bounded)).json();
}
