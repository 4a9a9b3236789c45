// These tests run on the installed package, and compare it with the `itemgraph` on the PATH.

import { spawnSync } from "node:child_process";

export const URL_OF_LAMP = "https://example.org/shop/lamp";

export const LAMP = `<!DOCTYPE html><title>Lamp</title><main itemscope itemtype="https://schema.org/Product">
<h1 itemprop="name">Lamp</h1><p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
<a itemprop="url" href="buy"></a><data itemprop="price" value="89.50"></data></main>`;

export const LOOP = `<p itemscope itemref=a></p>
<div id=a itemprop=p itemscope itemref=b></div><div id=b itemprop=p itemscope itemref=a></div>`;

export const product = (name) =>
  `<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">${name}</b></p>`;

export const block = (json) => `<script type="application/ld+json">${json}</script>`;

export const command = (input, ...words) =>
  spawnSync("itemgraph", words, { input, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
