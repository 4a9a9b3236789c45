// Prints the triples that rdfa-streaming-parser finds in each page of a JSON file, as one JSON list for each.
// It differs from itemgraph in these ways, which the comparison evens out:
//   - Its own HTML parser does not build the standard's tree, so it is given parse5's.
//   - It applies each base element from where it stands, and not the first to the whole page.
//   - It makes triples of role.
//   - It expands a name such as https://example.com/ if https seems to be declared as a prefix.
//   - It keeps what an IRI may not hold, which itemgraph percent-encodes.
import { readFileSync } from "node:fs";
import { parse } from "parse5";
import { RDFA_FEATURES, RdfaParser } from "rdfa-streaming-parser";

const features = { ...RDFA_FEATURES.html, roleAttribute: false };

function attributesOf(element) {
  return Object.fromEntries(element.attrs.map((a) => [a.prefix ? `${a.prefix}:${a.name}` : a.name, a.value]));
}

function* elementsOf(node) {
  for (const child of node.childNodes ?? []) {
    if (child.tagName) yield child;
    yield* elementsOf(child);
  }
}

// In HTML the first base element counts, wherever it is. The parser would take each from where it stands.
function baseOf(document, address) {
  for (const element of elementsOf(document)) {
    const href = element.tagName === "base" ? attributesOf(element).href : undefined;
    if (href !== undefined) return URL.parse(href, address)?.href ?? address;
  }
  return address;
}

// A CURIE's reference cannot start with "//", but the parser would expand a URL whose scheme a page declares.
function forgetSchemes(tag) {
  for (const prefixes of [tag.prefixesCustom, tag.prefixesAll]) {
    delete prefixes?.http;
    delete prefixes?.https;
  }
}

function feed(parser, node) {
  for (const child of node.childNodes) {
    if (child.nodeName === "#text") parser.onText(child.value);
    if (!child.tagName) continue;
    parser.onTagOpen(child.tagName, attributesOf(child));
    forgetSchemes(parser.activeTagStack.at(-1));
    feed(parser, child);
    parser.onTagClose();
  }
}

// spell writes a term as N-Triples does.
function spell(term) {
  const quoted = JSON.stringify(term.value);
  if (term.termType === "NamedNode") return `<${quoted.slice(1, -1)}>`;
  if (term.termType === "BlankNode") return `_:${term.value}`;
  if (term.language) return `${quoted}@${term.language}`;
  return term.datatype.value.endsWith("#string") ? quoted : `${quoted}^^<${term.datatype.value}>`;
}

for (const page of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const document = parse(page.Text, { scriptingEnabled: false });
  const baseIRI = baseOf(document, page.URL).split("#")[0];
  const parser = new RdfaParser({ baseIRI, features: { ...features, baseTag: false } });
  const triples = [];
  parser.push = (quad) => quad && triples.push([quad.subject, quad.predicate, quad.object].map(spell));
  feed(parser, document);
  parser.onEnd();
  console.log(JSON.stringify(triples));
}
