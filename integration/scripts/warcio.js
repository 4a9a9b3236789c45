// Prints the id of each successful HTML response or resource in an archive, as warcio reads it.
import { createReadStream } from "node:fs";
import { WARCParser } from "warcio";

for await (const record of new WARCParser(createReadStream(process.argv[2]))) {
  const type = record.httpHeaders?.headers.get("content-type") ?? record.warcContentType ?? "";
  const succeeded = record.warcType === "resource" || (record.warcType === "response" && String(record.httpHeaders?.statusCode)[0] === "2");
  if (succeeded && type.startsWith("text/html")) console.log(record.warcHeader("WARC-Record-ID").slice(1, -1));
}
