// What tsc must accept and refuse in a user's program.

import { extract, LimitError, lint, table } from "itemgraph";
import type { Document, LintMessage, ProductRow, Row } from "itemgraph";

export async function use(page: Uint8Array, response: Response): Promise<unknown> {
  const document: Document = await extract(page, null, { syntax: ["all"], tidy: true, maxPageSize: "1MiB" });
  const rows: Row[] = await extract(response, { fields: "name" });
  const text: string = await extract("<p>", "https://example.org/", { format: "turtle", mapping: "ordered" });
  const price: number | null = (await table("product", page)).price;
  const products: ProductRow[] = await table("product", page, { each: true, onWarning: ({ code }) => code });
  const own: Row = await table({ toml: "" }, page, new URL("https://example.org/"));
  const messages: LintMessage[] = await lint(page, { profile: "google" });
  const isTooLarge = (error: unknown) => error instanceof LimitError && error.limit === "page size";

  // @ts-expect-error: no such option
  await extract(page, { tidi: true });
  // @ts-expect-error: no such kind
  await table("prodcut", page);
  // @ts-expect-error: a preview has no price
  (await table("preview", page)).price;
  return [document, rows, text, price, products, own, messages, isTooLarge];
}
