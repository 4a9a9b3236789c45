// Package s3 reads and writes objects in Amazon S3, and in services like it.
//
// A location is s3://BUCKET/KEY as users write it, with nothing escaped. Its address is the same as a valid URL.
// A [Transport] turns a request for an address into a signed one for the service. It sits below an HTTP client,
// so objects get that client's time-outs, retries and slowing down, and each attempt is signed afresh.
// A [Client] stores and lists objects through such an HTTP client.
//
// Nothing is set up, and no AWS setting is read, before the first request.
package s3

import (
	"net/url"
	"strings"
)

// Scheme is that of locations and addresses.
const Scheme = "s3"

// Is reports whether an input or output is a location in S3.
func Is(location string) bool { return strings.HasPrefix(location, Scheme+"://") }

// URL returns the address of a location, with a query that may be nil. A key may hold any character.
func URL(location string, query url.Values) *url.URL {
	bucket, key := split(location)
	encoded := strings.ReplaceAll(query.Encode(), "+", "%20") // as a signature has it
	return &url.URL{Scheme: Scheme, Host: bucket, Path: "/" + key, RawQuery: encoded}
}

func split(location string) (bucket, key string) {
	bucket, key, _ = strings.Cut(strings.TrimPrefix(location, Scheme+"://"), "/")
	return bucket, key
}
