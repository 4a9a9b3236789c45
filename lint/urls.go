package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// The rules about how URLs are written.

// checkURL checks a URL that is given for something, and reports whether it parses and is valid.
func (c *checker) checkURL(span item.Span, what, written string) bool {
	if isPlaceholder(written) {
		c.add(placeholder, span, what, placeholderWords(what, written))
		return false
	}
	resolved, _, ok := c.page.Resolve(written)
	if !ok {
		c.explained[span.Offset] = true
		c.add(unparsableURL, span, what+" "+written, func() words {
			return words{
				fmt.Sprintf("the URL %s does not parse", quote(written)),
				"standard readers see no value there",
				"correct its host and port",
			}
		})
		return false
	}
	fault := weburl.Fault(written, resolved)
	if fault != "" {
		c.add(invalidURL, span, what+" "+written, func() words {
			return words{
				fmt.Sprintf("the URL %s is not valid: %s", quote(written), fault),
				"browsers mend it, but other consumers may reject it",
				"write it as the URL standard asks",
			}
		})
	}
	return fault == ""
}

// checkAddress is checkURL for a URL that is to be followed, and is not just a name.
func (c *checker) checkAddress(span item.Span, what, written string) {
	if !c.checkURL(span, what, written) || !startsWithHost(written) {
		return
	}
	c.add(invalidURL, span, what+" "+written, func() words {
		return words{
			fmt.Sprintf("the URL %s has no scheme", quote(written)),
			"consumers take it for a path beside this page",
			"write " + quote("https://"+written),
		}
	})
}

// startsWithHost reports whether a relative URL starts with what is far more likely a host than a file or a folder.
func startsWithHost(url string) bool {
	first := url
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		first = url[:end]
	}
	dot := strings.LastIndexByte(first, '.')
	if dot <= 0 || strings.ContainsAny(first, ":@") {
		return false
	}
	ending := first[dot+1:]
	isCountry := len(ending) == 2 && strings.Trim(ending, "abcdefghijklmnopqrstuvwxyz") == "" &&
		strings.HasPrefix(url[len(first):], "/")
	return strings.HasPrefix(first, "www.") || isCountry ||
		slices.Contains([]string{"com", "org", "net", "edu", "gov", "info", "io", "uk", "de"}, ending)
}
