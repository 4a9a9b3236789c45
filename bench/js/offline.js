// Makes every way to the network throw, and counts the attempts. It must be imported before the peers are.

import dgram from "node:dgram";
import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

export let attempts = 0;

function refuse() {
  attempts++;
  throw new Error("the benchmark makes no requests");
}

// HTTP, HTTP/2, TLS and fetch all connect through this method.
Object.assign(net.Socket.prototype, { connect: refuse });
Object.assign(dgram.Socket.prototype, { send: refuse });
Object.assign(globalThis, { fetch: refuse });
for (const resolver of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  const queries = Object.getOwnPropertyNames(resolver).filter((name) => /^(lookup|resolve|reverse)/.test(name));
  for (const name of queries) Object.assign(resolver, { [name]: refuse });
}
syncBuiltinESMExports();
