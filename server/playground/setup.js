// What this build of itemgraph offers. The service writes it into the page.

import { byId } from "./dom.js";

/** @typedef {{name: string, extension: string, rdf: boolean, tidy: boolean}} Format */

/** @type {{choices: Record<string, string[] | null>, formats: Format[], examples: Record<string, string>}} */
export const setup = JSON.parse(byId("setup").textContent);

/** @type {(name: string) => Format | undefined} */
export const formatNamed = (name) => setup.formats.find((format) => format.name === name);
