// Compares our strict reading of each page in a JSON Lines file with that of microformats-parser, and fails if they
// differ. It allows for these ways of the other parser:
//   - The class "item" is a root outside a review too.
//   - A tab or a line break does not separate classes.
//   - An ill-formed class such as h-4 or p-4, beside a good one, is a type or a property.
//   - Some classic properties are not read: see onlyOurs.
//   - An image with alt="" in an e-* value gives its URL, where ours gives no text.
//   - The content of noscript is text.
//   - An absolute URL or a fragment is not normalised.
//   - A no-break space at the end of text is trimmed.
// Both parsers read content on a meta, pass over an empty attribute in favour of the element's text, and put an image's
// URL only in the text of an e-* value.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { mf2 } from "microformats-parser";

const profile = "http://microformats.org/profile/";
const emptyAlt = "\uE000"; // stands in for alt="", which the other parser takes for no alt at all
const wellFormed = /^(h|p|u|e|dt)-([a-z0-9]+-)?([a-z]+-)*[a-z]+$/;

// The classic properties that the specifications map and the other parser does not.
const onlyOurs = {
  "h-entry": ["published", "category"],
  "h-card": [
    ...["category", "latitude", "longitude"],
    ...["extended-address", "street-address", "locality", "region", "postal-code", "country-name"],
  ],
};

// Rewrites what the other parser would read otherwise than the standards say.
function forTheOtherParser(html) {
  const hasReviews = /class="[^"]*\bhreview/.test(html);
  const counts = (token) =>
    token === "item" ? hasReviews : !/^(h|p|u|e|dt)-/.test(token) || wellFormed.test(token);
  return html
    .replace(/(<\/?)noscript/gi, "$1no-script")
    .replace(/(<img\b[^<>]*?\salt)(=""|=''|(?=[\s/>]))/gi, `$1="${emptyAlt}"`)
    .replace(/(\sclass=)([\w-]+)(?=[\s>])/gi, '$1"$2"')
    .replace(/(\sclass=)("[^"<]*"|'[^'<]*')/gi, (_, name, quoted) => {
      const tokens = quoted.slice(1, -1).split(/[ \t\n\f\r]+/);
      return name + quoted[0] + tokens.filter(counts).join(" ") + quoted[0];
    });
}

function plainValue(value, name, base, roots) {
  if (value.type) return plainItem(value, base, roots);
  const written = typeof value === "string" ? value : (value.value ?? "");
  const text = written.replaceAll(` ${emptyAlt} `, "").replaceAll(emptyAlt, "").trim();
  if (text.endsWith(encodeURI(emptyAlt))) return base; // an image with no src is an empty URL
  return ["url", "photo"].includes(name) ? (URL.parse(text, base)?.href ?? text) : text;
}

// Returns what both forms of an item have in common, and adds its children to the roots.
function plainItem(item, base, roots) {
  for (const child of item.children ?? []) roots.push(plainItem(child, base, roots));
  const types = [...new Set(item.type.map((type) => type.replace(profile, "")))];
  const properties = Object.keys(item.properties)
    .filter((name) => !types.some((type) => onlyOurs[type]?.includes(name)))
    .sort()
    .map((name) => [name, item.properties[name].map((value) => plainValue(value, name, base, roots))]);
  return { types, properties };
}

function plainItems(items, base) {
  const roots = [];
  for (const item of items) roots.push(plainItem(item, base, roots));
  return roots.map((root) => JSON.stringify(root)).sort();
}

function firstDifference(ours, theirs) {
  const one = ours.find((root) => !theirs.includes(root)) ?? "";
  const other = theirs.find((root) => !ours.includes(root)) ?? "";
  let from = 0;
  while (from < one.length && one[from] === other[from]) from++;
  const shown = (root) => root.slice(0, 24) + "..." + root.slice(Math.max(from - 60, 0), from + 140);
  return `${ours.length} and ${theirs.length} items\n  ours   ${shown(one)}\n  theirs ${shown(other)}`;
}

let pages = 0;
let items = 0;
for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) {
  const page = JSON.parse(line);
  const ours = plainItems(page.ours, page.url);
  const theirs = plainItems(mf2(forTheOtherParser(page.html), { baseUrl: page.url }).items, page.url);
  if (ours.join() !== theirs.join()) {
    console.log(`${page.name}: ${firstDifference(ours, theirs)}`);
    process.exitCode = 1;
  }
  pages++;
  items += ours.length;
}
console.log(`compared ${items} items of ${pages} pages`);
