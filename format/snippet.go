package format

import (
	"bytes"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/rdf"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A snippetEncoder writes a page's items as a person would write JSON-LD for that page.
type snippetEncoder struct {
	jsonEncoder
	mentions map[*item.Item]int
	labels   map[*item.Item]string // the identifier of each item that has been started, or ""
	taken    map[string]bool       // the identifiers that the page has
	made     int                   // the last number in an identifier of ours
}

func (e *encoder) snippet() {
	items := slices.DeleteFunc(slices.Clone(e.doc.Items), belongsInMetaTags)
	if len(items) == 0 {
		return
	}
	s := snippetEncoder{jsonEncoder: jsonEncoder{encoder: e, spread: true}, labels: map[*item.Item]string{}}
	s.survey(items)
	e.put("<!-- " + html.EscapeString(display.String(e.pageName())) + " -->\n")
	e.put(`<script type="application/ld+json">` + "\n")
	from := len(e.out)
	if len(items) == 1 {
		s.node(items[0], "")
	} else {
		s.open('{')
		s.context(schemaorg.Namespace)
		s.key("@graph")
		s.array(len(items), func(i int) { s.node(items[i], schemaorg.Namespace) })
		s.close('}')
	}
	// Only a string can have a <, and with none the element can neither end nor open a comment.
	if e.ok() {
		e.out = append(e.out[:from], bytes.ReplaceAll(e.out[from:], []byte("<"), []byte(`\u003C`))...)
	}
	e.put("\n</script>\n")
}

// belongsInMetaTags reports whether an item is of a vocabulary that its consumers look for only in meta tags.
func belongsInMetaTags(it *item.Item) bool {
	return it.HasType(item.OpenGraph) || it.HasType(item.TwitterCard) || it.HasType(item.DublinCore)
}

// survey finds the items that need an identifier, and the identifiers that are in use.
func (s *snippetEncoder) survey(items []*item.Item) {
	s.mentions = map[*item.Item]int{}
	s.taken = map[string]bool{}
	for _, it := range items {
		s.mentions[it]++
	}
	for it := range (&item.Document{Items: items}).All() {
		s.taken[it.ID] = true
		for property := range allProperties(it) {
			for _, v := range property.Values {
				if v.Kind == item.Nested {
					s.mentions[v.Item]++
				} else if v.Kind == item.Reference {
					s.taken[v.Text] = true
				}
			}
		}
	}
}

// node writes an item in full the first time, and after that only its identifier.
func (s *snippetEncoder) node(it *item.Item, inherited string) {
	if label, started := s.labels[it]; started {
		s.reference(label)
		return
	}
	if !s.enter(it) {
		return
	}
	s.labels[it] = s.identifier(it)
	vocabulary := snippetVocabulary(it, inherited)
	s.open('{')
	if vocabulary != inherited {
		s.context(vocabulary)
	}
	if len(it.Types) > 0 {
		s.key("@type")
		s.oneOrMore(len(it.Types), func(i int) { s.putQuoted(snippetType(it.Types[i], vocabulary)) })
	}
	s.field("@id", s.labels[it])
	s.members(it.Properties, vocabulary)
	if len(it.Reverse) > 0 {
		s.key("@reverse")
		s.open('{')
		s.members(it.Reverse, vocabulary)
		s.close('}')
	}
	s.close('}')
	s.leave()
}

func (s *snippetEncoder) identifier(it *item.Item) string {
	if it.ID != "" || s.mentions[it] == 1 {
		return it.ID
	}
	for {
		s.made++
		if label := "_:item" + strconv.Itoa(s.made); !s.taken[label] {
			return label
		}
	}
}

func (s *snippetEncoder) reference(id string) {
	s.put(`{"@id": `)
	s.putQuoted(id)
	s.putByte('}')
}

// snippetVocabulary returns the IRI that an item's short names extend. With nothing to say otherwise, it is schema.org.
func snippetVocabulary(it *item.Item, inherited string) string {
	vocabulary := rdf.Vocabulary(it)
	if _, isSchema := schemaorg.Cut(vocabulary); isSchema || vocabulary+inherited == "" {
		return schemaorg.Namespace
	} else if vocabulary == "" {
		return inherited
	}
	return vocabulary
}

func (s *snippetEncoder) context(vocabulary string) {
	s.key("@context")
	if vocabulary == schemaorg.Namespace {
		s.put(`"https://schema.org"`)
		return
	}
	s.put(`[null, {"@vocab": `) // null drops schema.org's terms, which would win over the vocabulary
	s.putQuoted(vocabulary)
	s.put("}]")
}

func snippetType(url, vocabulary string) string {
	if name, ok := strings.CutPrefix(url, vocabulary); ok && isPlainName(name) && vocabulary == schemaorg.Namespace {
		return name
	}
	return snippetName(url, vocabulary)
}

// snippetName keeps a name from being read as a keyword. schema.org's context makes "id" and "type" keywords too.
func snippetName(name, vocabulary string) string {
	switch {
	case !strings.HasPrefix(name, "@") && name != "id" && name != "type":
		return name
	case vocabulary == schemaorg.Namespace:
		return "schema:" + name
	}
	return vocabulary + name
}

func (s *snippetEncoder) members(properties []item.Property, vocabulary string) {
	for i := 0; i < len(properties) && s.ok(); i++ {
		s.key(snippetName(properties[i].Name, vocabulary))
		runs := splitLists(properties[i].Values)
		s.oneOrMore(len(runs), func(i int) { s.run(runs[i], vocabulary) })
	}
}

// splitLists parts values into runs: an ordered list, or one value that is in none.
func splitLists(values []item.Value) (runs [][]item.Value) {
	for len(values) > 0 {
		end := 1
		for end < len(values) && values[end].List == item.ListTail {
			end++
		}
		runs = append(runs, values[:end])
		values = values[end:]
	}
	return runs
}

func (s *snippetEncoder) run(values []item.Value, vocabulary string) {
	if len(values) == 1 && values[0].List == item.NotInList {
		s.value(&values[0], vocabulary)
		return
	}
	s.open('{')
	s.key("@list")
	s.array(len(values), func(i int) { s.value(&values[i], vocabulary) })
	s.close('}')
}

func (s *snippetEncoder) value(v *item.Value, vocabulary string) {
	switch {
	case v.Kind == item.Nested:
		s.node(v.Item, vocabulary)
	case v.Kind == item.Reference:
		s.reference(v.Text)
	case isBareInJSON(v):
		s.put(v.Text)
	default:
		s.putQuoted(v.Text)
	}
}

// isPlainNumber takes the numbers of JSON that have no exponent.
var isPlainNumber = pattern(`-?(0|[1-9]\d*)(\.\d+)?`)

// isBareInJSON reports whether a value is a boolean, or a number that every reader of JSON keeps each digit of.
func isBareInJSON(v *item.Value) bool {
	const exactDigits = 15
	datatype := v.Datatype()
	switch {
	case v.Kind == item.Typed && datatype == lexical.Boolean:
		return v.Text == "true" || v.Text == "false"
	case v.Kind == item.Number, v.Kind == item.Typed && datatype != "" && datatype == lexical.Number(v.Text):
		return len(v.Text) <= exactDigits && isPlainNumber(v.Text)
	}
	return false
}

// A snippetFile has a comment before each element that names its page, unless there is only one.
type snippetFile struct {
	frame
	first []byte // held until it is known whether others follow
}

func openSnippets(w io.Writer, _ *Options) container {
	return &snippetFile{frame: frame{w: w, separator: "\n"}}
}

func (f *snippetFile) add(page *encoder) error {
	if !f.started && f.first == nil {
		f.first = slices.Clone(page.out)
		return nil
	}
	if !f.started {
		if err := f.addText(f.first); err != nil {
			return err
		}
		f.first = nil
	}
	return f.frame.add(page)
}

func (f *snippetFile) close() error {
	_, element, _ := bytes.Cut(f.first, []byte("\n"))
	return f.write(element)
}
