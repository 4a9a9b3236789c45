package list

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A Locator says what the rows of one list may name, and where that is.
//
// A list from the network is not trusted. It can name only http and https URLs, and what lies under the prefix. The
// user's headers go only to the host of the list and to that of the prefix.
type Locator struct {
	List   string // the list's own path or URL, as the user gave it
	Prefix string // goes before each path
}

// A Place is where an input is.
type Place struct {
	Name    string // a path or a URL
	NamedBy string // for [fetch.Client.For]: the list's URL, if it was the network and not the user that chose Name
	IsGuess bool   // the row could have been a path, and was given a scheme
}

var errNoPrefix = errors.New("an index needs --prefix to say where its archives are, " +
	"such as https://data.commoncrawl.org/ or a folder")

// Locate returns the place of a row that has a path or a URL.
func (l Locator) Locate(row Row) (Place, error) {
	name := cmp.Or(row.Path, row.URL)
	fromNetwork := isFromNetwork(l.List)
	isIndex := row.Length > 0
	hasAddress := row.Path != "" && row.URL != "" && !isIndex
	if hasAddress && !weburl.IsAbsolute(row.URL) {
		return Place{}, fmt.Errorf("its url %.200q is not an absolute URL", fetch.Redact(row.URL))
	}
	if path, isUnder := l.pathUnderPrefix(name); isUnder {
		if fromNetwork && l.leadsOut(path) {
			return Place{}, fmt.Errorf("%.200q leads out of the prefix", fetch.Redact(name))
		}
		return Place{Name: strings.TrimSuffix(l.Prefix, "/") + "/" + path}, nil
	}
	isGuess := row.Path != "" && row.URL == "" && !isIndex && lacksScheme(name)
	if isGuess || row.Path == "" {
		name = schemeFor(name) + name
	}
	switch {
	case fromNetwork && fetch.IsHTTP(name):
		return Place{Name: name, NamedBy: l.List, IsGuess: isGuess}, nil
	case isIndex && l.Prefix == "" && !filepath.IsAbs(name) && !fetch.Is(name):
		return Place{}, errNoPrefix
	case fromNetwork:
		const refusal = "a list from the network may name only http and https URLs, and paths under --prefix, not %.200q"
		return Place{}, fmt.Errorf(refusal, fetch.Redact(name))
	case row.Path == "" && !fetch.Is(name):
		return Place{}, NotURL(name)
	case name == "-": // a file of that name, and not standard input
		return Place{Name: "." + string(filepath.Separator) + name}, nil
	}
	return Place{Name: name, IsGuess: isGuess}, nil
}

// isFromNetwork also knows the locations that only another program reads, such as Spark's s3a://bucket/a.txt, and
// several of those with commas between.
func isFromNetwork(list string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(location string) bool {
		scheme, _, isURL := strings.Cut(location, "://")
		return isURL && scheme != "file"
	})
}

// NotURL returns the error for a text that had to be a URL.
func NotURL(text string) error {
	return fmt.Errorf("%.200q is not an http or https URL", fetch.Redact(text))
}

// pathUnderPrefix returns what follows the prefix, in a name that leaves the prefix out or spells it out.
func (l Locator) pathUnderPrefix(name string) (path string, isUnder bool) {
	if l.Prefix == "" {
		return "", false
	}
	if !strings.Contains(name, "://") {
		return strings.TrimPrefix(name, "/"), true
	}
	if strings.HasSuffix(l.Prefix, "://") {
		return "", false // a scheme alone does not show that the user trusts a host
	}
	return strings.CutPrefix(name, strings.TrimSuffix(l.Prefix, "/")+"/")
}

// leadsOut reports whether a path could reach anything that is not under the prefix.
func (l Locator) leadsOut(path string) bool {
	if !fetch.Is(l.Prefix) {
		return path != "" && !filepath.IsLocal(path)
	}
	if strings.HasSuffix(l.Prefix, "://") {
		return true // the path would choose the host
	}
	// Servers differ in what they take for a slash and in how often they decode, so every reading counts.
	if fetch.IsHTTP(l.Prefix) {
		path, _, _ = strings.Cut(path, "?")
	}
	const decodings = 3
	for range decodings {
		path = decodeEscapes(path)
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(`/\;#`, r) }
	return slices.Contains(strings.FieldsFunc(path, isSeparator), "..")
}

// decodeEscapes is url.PathUnescape, except that a bare percent sign stays.
func decodeEscapes(path string) string {
	parts := strings.Split(path, "%")
	for i := 1; i < len(parts); i++ {
		decoded, err := url.PathUnescape("%" + parts[i])
		if err != nil {
			decoded = "%" + parts[i]
		}
		parts[i] = decoded
	}
	return strings.Join(parts, "")
}
