package format

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/itemgraph/itemgraph/internal/text/prefixes"
)

// Pages are encoded side by side, so none knows which prefixes the file has by its turn.
// A page therefore leaves them out and notes where they go, and the file puts them in.

// A shortName is the place in a page's text of a name that lacks its prefix.
type shortName struct {
	at        int
	length    int32
	namespace int32 // an index into the page's namespaces
}

// These bound the search for a namespace in a page, and what a file remembers. Other names are written in full.
const (
	maxPagePrefixes    = 24
	maxFilePrefixes    = 1000
	maxNamespaceLength = 200
)

// putName writes an IRI with a prefix where it can.
func (e *encoder) putName(iri string) {
	namespace, name := splitIRI(iri)
	index := slices.Index(e.namespaces, namespace)
	mayBeAdded := len(e.namespaces) != maxPagePrefixes && len(namespace) <= maxNamespaceLength
	hasPrefix := index >= 0 || mayBeAdded
	if name == "" || !hasPrefix {
		e.putIRI(iri)
		return
	}
	if index < 0 {
		index = len(e.namespaces)
		e.namespaces = append(e.namespaces, namespace)
	}
	e.shortNames = append(e.shortNames, shortName{len(e.out), int32(len(name)), int32(index)})
	e.put(name)
}

// A turtleFile declares each prefix once, before the first page that uses it.
type turtleFile struct {
	frame
	prefixOf map[string]string // by namespace
	uses     map[string]int    // how many prefixes start with each stem
	text     []byte
}

func openTurtle(w io.Writer, _ *Options) container {
	return &turtleFile{frame: frame{w: w}, prefixOf: map[string]string{}, uses: map[string]int{}}
}

func (f *turtleFile) add(page *encoder) error {
	f.text = f.text[:0]
	var pagePrefixes [maxPagePrefixes]string
	for i, namespace := range page.namespaces {
		pagePrefixes[i] = f.declare(namespace, page.doc.Base)
	}
	copied := 0
	for _, name := range page.shortNames {
		f.text = append(f.text, page.out[copied:name.at]...)
		copied = name.at
		if prefix := pagePrefixes[name.namespace]; prefix != "" {
			f.text = append(f.text, prefix...)
		} else {
			copied += int(name.length)
			f.text = append(f.text, "<"+page.namespaces[name.namespace]+string(page.out[name.at:copied])+">"...)
		}
		if err := f.flushIfLarge(); err != nil {
			return err
		}
	}
	if err := f.addText(f.text); err != nil {
		return err
	}
	return f.addText(page.out[copied:])
}

func (f *turtleFile) flushIfLarge() error {
	const large = 64 << 10
	if len(f.text) < large {
		return nil
	}
	err := f.addText(f.text)
	f.text = f.text[:0]
	return err
}

// declare returns a namespace's prefix with its colon, and declares it if it is new. It is "" if there is no room.
func (f *turtleFile) declare(namespace, base string) string {
	if prefix, known := f.prefixOf[namespace]; known {
		return prefix
	}
	stem := prefixes.For(namespace)
	if stem == "" && len(f.prefixOf) >= maxFilePrefixes {
		return ""
	}
	if namespace == base+"#" {
		stem = cmp.Or(stem, "page")
	}
	stem = cmp.Or(stem, "ns")
	f.uses[stem]++
	prefix := stem + ":"
	if f.uses[stem] > 1 {
		prefix = stem + strconv.Itoa(f.uses[stem]) + ":"
	}
	f.prefixOf[namespace] = prefix
	if f.started && len(f.text) == 0 {
		f.text = append(f.text, '\n')
	}
	f.text = append(f.text, "@prefix "+prefix+" <"+namespace+"> .\n"...)
	return prefix
}
