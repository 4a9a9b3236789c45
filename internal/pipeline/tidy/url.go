package tidy

import (
	"path"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// setURL makes text the URL that it plainly is, for a property that takes URLs or items but no text.
func (t *Pass) setURL(v *item.Value, expects schemaorg.Expectation) {
	url, ok := asURL(v.Text, expects)
	if !ok {
		return
	}
	resolved := *v
	t.respell(&resolved, url)
	if t.page.SetURL(&resolved) {
		*v = resolved
	}
}

// asURL returns the URL, perhaps a relative one, that text is meant to be.
// More is asked of it where it could also be the name of a thing, as "Example.com" and "AC/DC" could.
func asURL(text string, expects schemaorg.Expectation) (url string, ok bool) {
	takesURL := expects&schemaorg.URL != 0
	hasSpace := strings.Contains(text, " ")
	isSeveralWords := hasSpace && (!takesURL || strings.Contains(text, " http"))
	if isSeveralWords || strings.Contains(text, "\n") || isTemplate(text) {
		return "", false
	}
	if hasScheme(text) || text[0] == '/' || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") {
		return text, !strings.HasPrefix(text, "/ ")
	}
	isProse := hasSpace && !isFileName(text)
	isLabelled := weburl.IsAbsolute(text) && !startsWithHost(text) // as "Twitter:someone" is
	if isProse || isLabelled {
		return "", false
	}
	if startsWithHost(text) {
		isWebSite := takesURL && isWWW(text)
		isPlainlyURL := isWebSite || expects == schemaorg.URL || strings.Contains(text, "/")
		return "https://" + text, isPlainlyURL
	}
	return text, takesURL && isRelativePath(text)
}

// isTemplate reports whether text has a variable, such as the {query} of a search box's URL.
func isTemplate(text string) bool {
	_, rest, _ := strings.Cut(text, "{")
	variable, _, isClosed := strings.Cut(rest, "}")
	return isClosed && !strings.Contains(variable, `"`) // JSON in a query is no variable
}

// hasScheme is not misled by a word with a colon after it, as in "Twitter:someone".
func hasScheme(text string) bool {
	if !weburl.IsAbsolute(text) {
		return false
	}
	scheme, rest, _ := strings.Cut(text, ":")
	switch strings.ToLower(scheme) {
	case "mailto", "tel", "sms", "urn", "data", "geo", "doi", "tag", "magnet", "spotify":
		return rest != "" && rest[0] != ' '
	}
	return strings.HasPrefix(rest, "//")
}

func isWWW(text string) bool { return scan.HasPrefixFold(text, "www.") }

// startsWithHost reports whether text starts with a name under a real top-level domain.
func startsWithHost(text string) bool {
	host := text
	if end := strings.IndexAny(text, ":/?#"); end >= 0 {
		host = text[:end]
	}
	isForeign := func(r rune) bool { return r != '.' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	dot := strings.LastIndexByte(host, '.')
	isFile := isFileName(host) && !isWWW(host)
	if dot <= 0 || isFile || strings.ContainsFunc(host, isForeign) {
		return false
	}
	_, isRegistered := publicsuffix.PublicSuffix("name" + strings.ToLower(host[dot:]))
	if !isRegistered {
		// Some countries register names only under a second level.
		_, isRegistered = publicsuffix.PublicSuffix(strings.ToLower(host))
	}
	isUnderWWW := isWWW(host) && dot > len("www")
	return isRegistered || isUnderWWW
}

// isRelativePath is true of "photo.jpg" and "recipes/soup", and false of "N/A", "none" and "@someone".
func isRelativePath(text string) bool {
	if text[0] == '#' || text[0] == '?' {
		return len(text) > 1
	}
	file, query, _ := strings.Cut(text, "?")
	file, _, _ = strings.Cut(file, "#")
	folder, _, hasFolder := strings.Cut(file, "/")
	isCapitals := folder == strings.ToUpper(folder) && folder != strings.ToLower(folder)
	isAbbreviation := isCapitals || len(file) == len("n/a")
	isInFolder := hasFolder && !isAbbreviation && text[0] != '@'
	return isInFolder || isFileName(file) || strings.Contains(query, "=")
}

func isFileName(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm", ".shtml", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi",
		".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp", ".tif", ".tiff",
		".mp3", ".m4a", ".ogg", ".wav", ".mp4", ".webm", ".mov", ".m3u8", ".swf", ".vtt",
		".pdf", ".epub", ".doc", ".docx", ".xls", ".xlsx", ".txt", ".csv", ".json", ".xml", ".zip", ".gz":
		return true
	}
	return false
}
