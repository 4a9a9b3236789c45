/** @import { FailureKind, LimitName } from "./generated.js" */

/** @typedef {{ kind: FailureKind, message: string, limit?: LimitName, status?: number }} Failure */

export class ItemgraphError extends Error {
  name = "ItemgraphError";
}

export class OptionError extends ItemgraphError {
  name = "OptionError";
}

export class EngineError extends ItemgraphError {
  name = "EngineError";
}

export class PageError extends ItemgraphError {
  name = "PageError";

  /** @param {string} message @param {string} [page] */
  constructor(message, page) {
    super(page ? `${page}: ${message}` : message);
    this.page = page ?? null;
  }
}

export class NotAPageError extends PageError {
  name = "NotAPageError";
}

export class LimitError extends PageError {
  name = "LimitError";

  /** @param {string} message @param {string | undefined} page @param {LimitName | undefined} limit */
  constructor(message, page, limit) {
    super(message, page);
    this.limit = limit;
  }
}

export class StatusError extends PageError {
  name = "StatusError";

  /** @param {string} message @param {string | undefined} page @param {number} status */
  constructor(message, page, status) {
    super(message, page);
    this.status = status;
  }
}

/** @type {(failure: Failure, page?: string) => ItemgraphError} */
export function errorOf({ kind, message, limit, status = 0 }, page) {
  switch (kind) {
    case "option":
      return new OptionError(message);
    case "limit":
      return new LimitError(message, page, limit);
    case "status":
      return new StatusError(message, page, status);
    case "not-a-page":
      return new NotAPageError(message, page);
    case "page":
      return new PageError(message, page);
  }
}
