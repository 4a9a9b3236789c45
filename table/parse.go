package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/query"
)

// Parse reads the TOML file of a kind.
func Parse(source []byte) (*Kind, error) {
	k, err := parse(string(decode.Page(source, "").Bytes))
	if err != nil {
		return nil, err
	}
	for i := range k.columns {
		if err := k.checkSpelling(&k.columns[i]); err != nil {
			return nil, fmt.Errorf("column %q: %w", k.columns[i].Name, err)
		}
	}
	return k, nil
}

// parse leaves out the search for misspelled paths, which takes longer than all the rest.
func parse(source string) (*Kind, error) {
	file, err := decodeFile(source)
	if err != nil {
		return nil, err
	}
	k := &Kind{Name: cmp.Or(file.Name, "thing"), source: source}
	k.sought, err = parseSought(file)
	if err != nil {
		return nil, err
	}
	if len(file.columns) == 0 {
		return nil, errors.New("the table has no [[column]]")
	}
	for i := range file.columns {
		c, err := k.parseColumn(&file.columns[i])
		if err != nil {
			return nil, fmt.Errorf("column %d (%q): %w", file.columns[i].number, file.columns[i].Name, err)
		}
		k.columns = append(k.columns, c)
		k.Columns = append(k.Columns, c.Column)
	}
	if k.hasNotes() {
		k.Columns = append(k.Columns, NotesColumn)
	}
	k.addSelectorsAsSigns()
	k.setNeeds(k.findNeeds())
	return k, nil
}

// A keyReader reads the keys of a file one after another, and keeps the first error.
type keyReader struct{ err error }

func (r *keyReader) note(key string, err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("%s: %w", key, err)
	}
}

func (r *keyReader) types(key string, names []string) []query.Type {
	types, err := query.ParseTypes(names...)
	r.note(key, err)
	return types
}

func (r *keyReader) fields(key string, texts ...string) (fields []query.Field) {
	for _, text := range texts {
		field, err := query.ParseField(text)
		r.note(key, err)
		fields = append(fields, field)
	}
	return fields
}

// optionalField returns nil for no text.
func (r *keyReader) optionalField(key, text string) *query.Field {
	if text == "" {
		return nil
	}
	return &r.fields(key, text)[0]
}

func (r *keyReader) paths(key, text string) []paths.Path {
	if field := r.optionalField(key, text); field != nil {
		return paths.Field(*field).Paths()
	}
	return nil
}

// parseSought takes the keys that say what a row is about.
func parseSought(file *kindFile) (subject.Sought, error) {
	var r keyReader
	sought := subject.Sought{
		Types:      r.types("types", file.Types),
		Companions: r.types("companions", file.Companions),
		Variants:   r.optionalField("variants", file.Variants),
		Group:      r.optionalField("group", file.Group),
		Needs:      r.fields("needs", file.Needs...),
		Sitewide:   file.Sitewide,
	}
	fallback := &subject.Sought{
		Types:      r.types("fallback: types", file.Fallback.Types),
		Companions: r.types("fallback: companions", file.Fallback.Companions),
		Needs:      r.fields("fallback: needs", file.Fallback.Needs...),
		Same:       r.fields("fallback: same", file.Fallback.Same...),
	}
	if len(fallback.Types) > 0 {
		sought.Fallback = fallback
	}
	for _, text := range slices.Sorted(maps.Keys(file.Signs)) {
		sign := subject.Sign{Fields: r.fields("signs", strings.Split(text, " & ")...), Values: file.Signs[text]}
		if r.err == nil && len(sought.Companions) == 0 && !paths.Field(sign.Fields[0]).Paths()[0].OnPage() {
			r.note("signs", fmt.Errorf("%q is not one of the page's tags, such as og:type", text))
		}
		sought.Signs = append(sought.Signs, sign)
	}
	return sought, r.err
}

// addSelectorsAsSigns lets a selector that finds a value make a row, on a page that has no markup.
func (k *Kind) addSelectorsAsSigns() {
	for i := range k.columns {
		for _, path := range k.columns[i].allPaths() {
			if path.Selection() != nil {
				k.sought.Signs = append(k.sought.Signs, subject.Sign{Fields: []query.Field{query.Field(path.Field())}})
			}
		}
	}
}

func (k *Kind) findNeeds() *paths.Needs {
	needs := &paths.Needs{Tags: map[string]bool{subject.SiteNameTag: true}}
	for i := range k.columns {
		needs.Add(k.columns[i].allPaths()...)
	}
	for _, sign := range k.sought.Signs {
		for _, field := range sign.Fields {
			needs.Add(paths.Field(field).Paths()...)
		}
	}
	for sought := &k.sought; sought != nil; sought = sought.Fallback {
		for _, field := range slices.Concat(sought.Needs, sought.Same) {
			needs.Add(paths.Field(field).Paths()...)
		}
		needs.Types = append(needs.Types, urlsOf(sought.Types)...)
		needs.Types = append(needs.Types, urlsOf(sought.Companions)...)
	}
	needs.Scripted = urlsOf(k.sought.Types)
	needs.Clues = k.findClues()
	return needs
}

// findClues returns nil if a page can give a row without any type or meta tag.
func (k *Kind) findClues() *paths.Clues {
	if len(k.sought.Types) == 0 {
		return nil
	}
	clues := new(paths.Clues)
	for sought := &k.sought; sought != nil; sought = sought.Fallback {
		for _, t := range sought.Types {
			if !clues.AddType(t.URL()) {
				return nil
			}
		}
	}
	for _, sign := range k.sought.Signs {
		for _, path := range paths.Field(sign.Fields[0]).Paths() {
			if !clues.AddTag(path, sign.Values) {
				return nil
			}
		}
	}
	return clues
}

func urlsOf(types []query.Type) (urls []string) {
	for _, t := range types {
		urls = append(urls, t.URL())
	}
	return urls
}
