// Package robotstag reads what a page forbids crawlers to do, in a robots meta element or an X-Robots-Tag header.
//
// https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag
package robotstag

import (
	"slices"
	"strings"
)

// A Ban is a directive that forbids something.
type Ban string

// The bans that "none" stands for.
const (
	NoIndex  Ban = "noindex"
	NoFollow Ban = "nofollow"
)

// InMeta reports whether a meta element with a name and content lays the ban on a crawler of these names.
func (b Ban) InMeta(name, content string, crawler []string) bool {
	is := func(own string) bool { return strings.EqualFold(strings.TrimSpace(name), own) }
	isAddressed := is("robots") || slices.ContainsFunc(crawler, is)
	return isAddressed && b.isAmong(content)
}

// InHeaders is [Ban.InMeta] for the values of X-Robots-Tag, whose directives may follow a crawler's name and a colon.
func (b Ban) InHeaders(values, crawler []string) bool {
	return slices.ContainsFunc(values, func(value string) bool {
		addressee, directives, found := strings.Cut(value, ":")
		isDirective := strings.Contains(addressee, ",") || strings.HasPrefix(addressee, "max-") ||
			addressee == "unavailable_after"
		if !found || isDirective {
			return b.isAmong(value)
		}
		return b.InMeta(addressee, directives, crawler)
	})
}

func (b Ban) isAmong(directives string) bool {
	for directive := range strings.SplitSeq(strings.ToLower(directives), ",") {
		words := strings.FieldsFunc(directive, func(r rune) bool { return r <= ' ' || r == ';' })
		// "none" stands alone: it is also a value, as in "max-image-preview: none".
		if slices.Contains(words, string(b)) || slices.Equal(words, []string{"none"}) {
			return true
		}
	}
	return false
}
