package html

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// https://html.spec.whatwg.org/multipage/parsing.html#doctype-state
type doctype struct {
	name, public, system []byte // as written; nil if missing
	malformed            bool
}

func (t *Tree) doctype(n NodeID) (d doctype) {
	source := t.Nodes[n].Source
	rest := bytes.TrimLeft(t.Source[source.From:source.To], Space)
	end := bytes.IndexAny(rest, Space)
	if end < 0 {
		return doctype{name: rest}
	}
	d.name = rest[:end]
	rest = bytes.TrimLeft(rest[end:], Space)
	quoted := func() (id []byte) {
		rest = bytes.TrimLeft(rest, Space)
		if len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
			d.malformed = true
			return nil
		}
		id, after, closed := bytes.Cut(rest[1:], rest[:1])
		rest = bytes.TrimLeft(after, Space)
		d.malformed = !closed
		return id
	}
	switch {
	case scan.HasPrefixFold(rest, "public"):
		rest = rest[len("public"):]
		d.public = quoted()
		if !d.malformed && len(rest) > 0 {
			d.system = quoted()
		}
	case scan.HasPrefixFold(rest, "system"):
		rest = rest[len("system"):]
		d.system = quoted()
	default:
		d.malformed = len(rest) > 0
	}
	return d
}

// quirks reports whether the doctype asks for quirks mode, where a table does not close a paragraph.
func (d doctype) quirks() bool {
	if d.malformed || !scan.EqualFold(d.name, "html") ||
		scan.EqualFold(d.system, "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd") {
		return true
	}
	if len(d.public) == 0 {
		return false
	}
	is := func(id string) bool { return scan.EqualFold(d.public, id) }
	startsWith := func(prefix string) bool { return scan.HasPrefixFold(d.public, prefix) }
	isLoose := startsWith("-//w3c//dtd html 4.01 frameset//") || startsWith("-//w3c//dtd html 4.01 transitional//")
	return is("-//w3o//dtd w3 html strict 3.0//en//") || is("-/w3c/dtd html 4.0 transitional/en") || is("html") ||
		len(d.system) == 0 && isLoose || slices.ContainsFunc(quirkyPrefixes, startsWith)
}

var quirkyPrefixes = []string{
	"+//silmaril//dtd html pro v0r11 19970101//",
	"-//advasoft ltd//dtd html 3.0 aswedit + extensions//",
	"-//as//dtd html 3.0 aswedit + extensions//",
	"-//ietf//dtd html 2.0 level 1//",
	"-//ietf//dtd html 2.0 level 2//",
	"-//ietf//dtd html 2.0 strict level 1//",
	"-//ietf//dtd html 2.0 strict level 2//",
	"-//ietf//dtd html 2.0 strict//",
	"-//ietf//dtd html 2.0//",
	"-//ietf//dtd html 2.1e//",
	"-//ietf//dtd html 3.0//",
	"-//ietf//dtd html 3.2 final//",
	"-//ietf//dtd html 3.2//",
	"-//ietf//dtd html 3//",
	"-//ietf//dtd html level 0//",
	"-//ietf//dtd html level 1//",
	"-//ietf//dtd html level 2//",
	"-//ietf//dtd html level 3//",
	"-//ietf//dtd html strict level 0//",
	"-//ietf//dtd html strict level 1//",
	"-//ietf//dtd html strict level 2//",
	"-//ietf//dtd html strict level 3//",
	"-//ietf//dtd html strict//",
	"-//ietf//dtd html//",
	"-//metrius//dtd metrius presentational//",
	"-//microsoft//dtd internet explorer 2.0 html strict//",
	"-//microsoft//dtd internet explorer 2.0 html//",
	"-//microsoft//dtd internet explorer 2.0 tables//",
	"-//microsoft//dtd internet explorer 3.0 html strict//",
	"-//microsoft//dtd internet explorer 3.0 html//",
	"-//microsoft//dtd internet explorer 3.0 tables//",
	"-//netscape comm. corp.//dtd html//",
	"-//netscape comm. corp.//dtd strict html//",
	"-//o'reilly and associates//dtd html 2.0//",
	"-//o'reilly and associates//dtd html extended 1.0//",
	"-//o'reilly and associates//dtd html extended relaxed 1.0//",
	"-//softquad software//dtd hotmetal pro 6.0::19990601::extensions to html 4.0//",
	"-//softquad//dtd hotmetal pro 4.0::19971010::extensions to html 4.0//",
	"-//spyglass//dtd html 2.0 extended//",
	"-//sq//dtd html 2.0 hotmetal + extensions//",
	"-//sun microsystems corp.//dtd hotjava html//",
	"-//sun microsystems corp.//dtd hotjava strict html//",
	"-//w3c//dtd html 3 1995-03-24//",
	"-//w3c//dtd html 3.2 draft//",
	"-//w3c//dtd html 3.2 final//",
	"-//w3c//dtd html 3.2//",
	"-//w3c//dtd html 3.2s draft//",
	"-//w3c//dtd html 4.0 frameset//",
	"-//w3c//dtd html 4.0 transitional//",
	"-//w3c//dtd html experimental 19960712//",
	"-//w3c//dtd html experimental 970421//",
	"-//w3c//dtd w3 html//",
	"-//w3o//dtd w3 html 3.0//",
	"-//webtechs//dtd mozilla html 2.0//",
	"-//webtechs//dtd mozilla html//",
}
