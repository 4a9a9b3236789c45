import type {
  AutoRows,
  ExtractOptions,
  Format,
  LimitName,
  LintFormat,
  LintOptions,
  NoKindRow,
  Rows,
} from "./generated.js";

export type * from "./generated.js";

/** A string is taken as it is. Bytes are decoded as a browser would, by a response's header if there is one. */
export type Page = string | Uint8Array | ArrayBuffer | Response;

/** Each value of a property is a string or another item. */
export interface Item {
  type?: string[];
  id?: string;
  syntax?: string;
  properties: Record<string, (string | Item)[]>;
  reverse?: Record<string, (string | Item)[]>;
}

/** The top-level items of a page. */
export interface Document {
  items: Item[];
}

/** A row of fields, or of a kind of your own. */
export type Row = Record<string, unknown>;

export interface LintMessage {
  page: string;
  line: number;
  column: number;
  rule: string;
  severity: "error" | "warning";
  message: string;
}

/** A sign that a result may not be all that its page holds. The message is the same for every page. */
export interface Warning {
  page: string | null;
  code: string;
  message: string;
}

/** Something in a page that was left out or repaired. `line` and `column` count from 1. */
export interface Diagnostic extends Warning {
  line: number;
  column: number;
}

export interface Handlers {
  /** Is told of each thing in the page that was left out or repaired, in place of a warning. */
  onDiagnostic?: ((diagnostic: Diagnostic) => unknown) | undefined;
  /** Takes the place of the console, where each warning is shown once. */
  onWarning?: ((warning: Warning) => unknown) | undefined;
}

/** The page's address and the options. Either may be left out. */
type Rest<O> = [url?: string | URL | null, options?: O] | [options: O];
/** The same, where an option decides the result. */
type RestWith<O> = [url: string | URL | null | undefined, options: O] | [options: O];

type Reading = ExtractOptions & Handlers;
type Fields = string | readonly string[];

/** A row of the table "auto". Test its `kind`, and it has that kind's columns. */
export type AutoRow = AutoRows[keyof AutoRows];

type Name = keyof Rows;
/** A built-in kind's name, or the text of a kind's file. */
type OneKind = Name | { toml: string };

/** One kind, or several for each page to get the kind that it is. */
export type Kind = OneKind | "auto" | readonly OneKind[] | `${Name},${string}`;

type NamesIn<Text> = Text extends `${infer First},${infer Others}` ? First | NamesIn<Others> : Text;
type RowAmong<Names> = [Names] extends [Name] ? AutoRows[Names] | NoKindRow : Row;

export type RowOf<K extends Kind> = K extends Name
  ? Rows[K]
  : K extends "auto"
    ? AutoRow
    : K extends readonly [unknown, unknown, ...unknown[]]
      ? RowAmong<K[number]>
      : RowAmong<K extends string ? NamesIn<K> : unknown>;

/** Returns a page's items. */
export function extract(html: Page, ...rest: Rest<Reading & { fields?: never; format?: never }>): Promise<Document>;
/** Returns a row for each item, with these fields. */
export function extract(html: Page, ...rest: RestWith<Reading & { fields: Fields; format?: never }>): Promise<Row[]>;
/** Returns the text that the command would write. */
export function extract(html: Page, ...rest: RestWith<Reading & { fields?: Fields; format: Format }>): Promise<string>;

/** Returns the typed row of a page's main thing, with null in its cells if the page has none. */
export function table<const K extends Kind>(
  kind: K,
  html: Page,
  ...rest: Rest<Reading & { each?: false; format?: never }>
): Promise<RowOf<K>>;
/** Returns a row for every thing of the kind. */
export function table<const K extends Kind>(
  kind: K,
  html: Page,
  ...rest: RestWith<Reading & { each: true; format?: never }>
): Promise<RowOf<K>[]>;
export function table<const K extends Kind>(
  kind: K,
  html: Page,
  ...rest: RestWith<Reading & { each: boolean; format?: never }>
): Promise<RowOf<K> | RowOf<K>[]>;
/** Returns the text that the command would write. */
export function table(
  kind: Kind,
  html: Page,
  ...rest: RestWith<Reading & { each?: boolean; format: Format }>
): Promise<string>;

/** Returns the messages about a page's markup. */
export function lint(html: Page, ...rest: Rest<LintOptions & { format?: never }>): Promise<LintMessage[]>;
/** Returns the text that the command would write. */
export function lint(html: Page, ...rest: RestWith<LintOptions & { format: LintFormat }>): Promise<string>;

/** The base of every error of this package. */
export class ItemgraphError extends Error {}
/** An option is unknown, has a wrong value, or cannot be used with another. */
export class OptionError extends ItemgraphError {}
/** The WebAssembly module could not be loaded, or failed. The next call starts it again. */
export class EngineError extends ItemgraphError {}
/** A page gave no result. */
export class PageError extends ItemgraphError {
  readonly page: string | null;
}
/** The input is plainly something else than HTML, such as an image or JSON. */
export class NotAPageError extends PageError {}
/** The page is past a limit. */
export class LimitError extends PageError {
  readonly limit: LimitName;
}
/** The response's status is not a success. */
export class StatusError extends PageError {
  readonly status: number;
}

export {};
