// Package robots obeys robots.txt.
//
// A group is the rules for the crawlers that its user-agent lines name. A product token is a crawler's name.
//
// https://www.rfc-editor.org/rfc/rfc9309
package robots

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A File is what one robots.txt says to one crawler.
type File struct {
	Rules
	Delay    time.Duration // its Crawl-delay, which is no part of the RFC
	Sitemaps []string      // absolute URLs if the file is from a [Cache], and otherwise as they are written
}

// A group gathers what a file says to one product token.
type group struct {
	File
	isNamed bool // anywhere in the file
	isOpen  bool // the lines that are being read are for it
}

// Parse reads a file for the first of the product tokens that has a group, or else for every crawler.
func Parse(text string, tokens ...string) File {
	tokens = append(slices.Clip(tokens), "*")
	groups := make([]group, len(tokens))
	var sitemaps []string
	inRules := false
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		key, value := splitLine(line)
		// A group that names two of the tokens gives its lines to the earlier, the only one that can be chosen.
		open := slices.IndexFunc(groups, func(g group) bool { return g.isOpen })
		switch key {
		case "user-agent":
			for i := range groups {
				isNamed := names(value, tokens[i])
				staysOpen := groups[i].isOpen && !inRules // several user-agent lines in a row share their rules
				groups[i].isOpen = isNamed || staysOpen
				groups[i].isNamed = isNamed || groups[i].isNamed
			}
			inRules = false
		case "allow", "disallow":
			inRules = true
			if open >= 0 && value != "" {
				groups[open].Rules = append(groups[open].Rules, newRule(key == "allow", value))
			}
		case "crawl-delay":
			// Only the first counts. It ends no group, so a later one may have been meant for another crawler.
			if open >= 0 && groups[open].Delay == 0 {
				groups[open].Delay = parseDelay(value)
			}
		case "sitemap":
			sitemaps = append(sitemaps, value)
		}
	}
	var file File
	if chosen := slices.IndexFunc(groups, func(g group) bool { return g.isNamed }); chosen >= 0 {
		file = groups[chosen].File
	}
	file.Sitemaps = sitemaps
	return file
}

// splitLine returns a line's key in lower case, or "" if it has none, and its value.
func splitLine(line string) (key, value string) {
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "\uFEFF"), "#")
	key, value, found := strings.Cut(line, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

// names reports whether the value of a user-agent line stands for a token. It may go on, as in "name/1.0".
func names(value, token string) bool {
	if token == "*" {
		return value == "*" || strings.HasPrefix(value, "* ")
	}
	return strings.EqualFold(leadingToken(value), token)
}

// parseDelay reads a number of seconds, and gives 0 for anything else.
func parseDelay(value string) time.Duration {
	const day = 24 * 60 * 60 // the file is read again by then
	seconds, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	if err == nil && seconds > 0 {
		return time.Duration(min(seconds, day) * float64(time.Second))
	}
	return 0
}
