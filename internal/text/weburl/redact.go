package weburl

import "strings"

// Redact removes the user name and password from an http or https URL, for messages and results.
func Redact(input string) string {
	scheme, rest, found := strings.Cut(input, "://")
	isHTTP := strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
	if !found || !isHTTP {
		return input
	}
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}
