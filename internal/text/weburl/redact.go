package weburl

import "strings"

// Redact removes the user name and password from an input, for messages and results. It also finds them in what is
// not quite a URL, since that is what messages are about.
func Redact(input string) string {
	if !strings.Contains(input, "@") {
		return input
	}
	scheme, rest, isURL := cutScheme(input)
	if !isURL {
		return input
	}
	if isCutByPassword(rest) {
		return scheme + rest[strings.LastIndexByte(rest, '@')+1:]
	}
	return scheme + rest[strings.LastIndexByte(leadingAuthority(rest), '@')+1:]
}

// cutScheme cuts after the slashes that follow a scheme. It allows for slips, as in "htp://", "https:/" and "http//".
// A URL that lacks its scheme shows by the form user:password@host/.
func cutScheme(input string) (scheme, rest string, isURL bool) {
	first, _, hasSlash := strings.Cut(input, "/")
	isDrive := len(first) == len("C:")
	isScheme := strings.HasSuffix(first, ":") && !isDrive || first == "http" || first == "https"
	rest = input[len(first):]
	if isScheme && !strings.Contains(first, "@") && (strings.HasPrefix(rest, "//") || strings.HasSuffix(first, ":")) {
		rest = strings.TrimLeft(rest, "/")
		return input[:len(input)-len(rest)], rest, !strings.EqualFold(first, "file:")
	}
	user, host, hasUser := strings.Cut(first, "@")
	return "", input, hasSlash && hasUser && strings.Contains(user, ":") && !strings.Contains(user, `\`) && host != ""
}

// leadingAuthority returns the user, host and port at the start of what follows a scheme.
func leadingAuthority(rest string) string { return rest[:strings.IndexAny(rest+"/", "/?#")] }

// HasRawPassword reports whether the authority of an http or https URL is cut short by a character of its password,
// as in "me:a#b@host". What is left would be taken for a host and a port.
func HasRawPassword(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	return IsHTTP(address) && isCutByPassword(rest)
}

func isCutByPassword(rest string) bool {
	authority := leadingAuthority(rest)
	after := rest[len(authority):]
	beforeAt, _, hasAt := strings.Cut(after, "@")
	if !hasAt {
		return false
	}
	if after[0] == '#' && !strings.Contains(beforeAt, "/") {
		return true
	}
	hostAndPort := authority[strings.LastIndexAny(authority, "@]")+1:]
	_, port, hasPort := strings.Cut(hostAndPort, ":")
	return hasPort && (port == "" || strings.Trim(port, "0123456789") != "")
}
