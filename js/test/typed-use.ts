// What tsc must accept and refuse in a user's program.

import { extract, LimitError, lint, table } from "itemgraph";
import type { AutoRow, Document, LintMessage, ProductRow, Row } from "itemgraph";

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

export async function narrow(page: string): Promise<unknown> {
  const row = await table("auto", page, { explain: true });
  const line: number | undefined = row.explain?.price?.line;
  // @ts-expect-error: only some kinds have a price
  row.price;
  if (row.kind === "product") return row.price satisfies number | null;
  if (row.kind === "listing") return row.title;

  for (const one of [await table(["recipe", "job"], page), await table("recipe,job", page)]) {
    // @ts-expect-error: it was not named
    one.kind === "product";
    // @ts-expect-error: a page may be neither
    one.kind.length;
    if (one.kind === "recipe") return one.steps satisfies string[] | null;
  }
  const names: ("job" | "event")[] = ["job"];
  const others: Row[] = [await table(names, page), await table(["job", { toml: "" }], page)];
  const all: AutoRow[] = await table("auto", page, { each: true });
  return [line, others, all];
}
