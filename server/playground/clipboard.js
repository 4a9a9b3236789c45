// Writes to the clipboard.

/** Copies a text that is still to come, and reports whether it could: the clipboard exists only on https and localhost.
 * Call it straight from the click, since Firefox and Safari refuse a write that begins after a slow request.
 * If the text fails to come, the clipboard stays as it is, and that failure is thrown.
 * @type {(text: Promise<string>) => Promise<boolean>} */
export async function copy(text) {
  const [, written] = await Promise.all([text, write(text).then(() => true, () => false)]);
  return written;
}

/** @type {(text: Promise<string>) => Promise<void>} */
async function write(text) {
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
