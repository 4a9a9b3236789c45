// Calls to the service, with the options that the switches show.

import { byId } from "./dom.js";

/** @type {HTMLFormElement} */
export const switches = byId("switches");

/** @type {() => Record<string, string>} */
export const options = () => Object.fromEntries([...new FormData(switches)].map(([name, value]) => [name, String(value)]));

/** @type {(path: string, query: Record<string, string>, body: BodyInit, signal?: AbortSignal) => Promise<Response>} */
export async function post(path, query, body, signal) {
  const headers = typeof body === "string" ? { "Content-Type": "text/html; charset=utf-8" } : undefined;
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method: "POST", headers, body, signal });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

/** @type {() => Record<string, string>} */
export const lintQuery = () => ({ base: options().base.trim() });

/** @type {() => Record<string, string>} */
export function extractQuery() {
  const { reading, base, ...rest } = options();
  return { ...rest, base: base.trim(), ...(reading === "default" ? {} : { [reading]: "true" }) };
}
