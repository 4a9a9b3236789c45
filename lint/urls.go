package lint

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// The rules about how URLs are written.

// checkURL checks a URL that is given for something, and reports whether it parses and is valid.
func (c *checker) checkURL(span item.Span, what, written string) bool {
	if lexical.IsPlaceholder(written) {
		c.add(placeholder, span, what, placeholderWords(what, written))
		return false
	}
	if mended, cause, advice := mendURL(written); cause != "" {
		c.add(invalidURL, span, what+" "+written, func() words {
			return words{
				fmt.Sprintf("the URL %s has %s", quote(written), cause),
				"consumers ask for another address than the one that was meant",
				c.urlFix(mended, advice),
			}
		})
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
				c.urlFix(written, "write it as the URL standard asks"),
			}
		})
	}
	return fault == ""
}

// urlFix spells a URL out, with what needs it percent-encoded, if that is valid and short enough to be shown whole.
func (c *checker) urlFix(url, advice string) string {
	url = weburl.Trim(url)
	if weburl.IsHTTP(url) {
		url = weburl.ToIRI(url)
	}
	resolved, _, parses := c.page.Resolve(url)
	if !parses || len(url) > maxQuoted || weburl.Fault(url, resolved) != "" {
		return advice
	}
	return "write " + quote(url)
}

var (
	escapedAmpersand = lazyPattern(`(?i)&(amp;|#0*38;|#x0*26;)+`)
	escapedCharacter = lazyPattern(`(?i)&#([0-9]+|x[0-9a-f]+);`)
	doubledScheme    = lazyPattern(`^https?:/*(https?://)`)
)

// lazyPattern keeps the compiling of a pattern out of the program's start.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// mendURL undoes what templates do to URLs. The cause is "" if there is nothing to undo.
func mendURL(written string) (mended, cause, advice string) {
	mended = written
	if strings.Contains(written, ":http") || strings.Contains(written, "/http") {
		mended = doubledScheme().ReplaceAllString(written, "$1")
	}
	if mended != written {
		cause = "its scheme twice"
		advice = "write the scheme once"
	}
	if strings.Contains(written, ";") && escapedAmpersand().MatchString(written) {
		mended = escapedAmpersand().ReplaceAllString(mended, "&")
		cause = `HTML escaping for "&", which nothing undoes in JSON or a second time`
		advice = `write a plain "&" for each "&amp;" in the URL`
	}
	if strings.Contains(mended, "&#") && escapedCharacter().MatchString(mended) {
		mended = escapedCharacter().ReplaceAllStringFunc(mended, html.UnescapeString)
		cause = "HTML escaping, which nothing undoes in JSON or a second time"
		advice = `write the plain character for each "&#...;" in the URL`
	}
	return mended, cause, advice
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
			c.urlFix("https://"+written, `start it with "https://"`),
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
