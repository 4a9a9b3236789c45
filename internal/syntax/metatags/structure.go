package metatags

import "github.com/itemgraph/itemgraph/item"

// A structure is a value such as og:image, with the tags after it that describe it.
type structure struct {
	root  *tag // nil if the page gives only parts
	parts []*tag
}

// build makes the item of a scheme that has tags.
func (r *Reader) build(scheme string) *item.Item {
	r.findStructures(scheme)
	it := r.page.Items.New()
	for _, s := range r.structures {
		r.properties.Add(s.first().Root, r.valueOf(s))
	}
	it.Syntax = item.Meta
	it.Span = r.structures[0].first().value.Span
	it.Vocabulary = scheme
	it.Types = r.page.Types.Clone([]string{scheme})
	it.Properties = r.properties.Take(&r.page.Memory)
	return it
}

func (r *Reader) findStructures(scheme string) {
	clear(r.structures)
	r.structures = r.structures[:0]
	clear(r.latest)
	for i := range r.tags {
		switch t := &r.tags[i]; {
		case t.Scheme != scheme:
		case t.Part == "" && !t.IsURL(): // it can take no parts
			r.structures = append(r.structures, structure{root: t})
		default:
			r.addToStructure(t)
		}
	}
}

func (r *Reader) addToStructure(t *tag) {
	at, seen := r.latest[t.Root]
	hasRoot := seen && r.structures[at].root != nil
	// og:image:url is another name for og:image, and pages often give both.
	if t.Part == "url" && hasRoot && r.structures[at].root.value.Text == t.value.Text {
		return
	}
	isRoot := t.Part == "" || t.Part == "url"
	if !seen || isRoot && hasRoot {
		if r.latest == nil {
			r.latest = map[string]int{}
		}
		at = len(r.structures)
		r.structures = append(r.structures, structure{})
		r.latest[t.Root] = at
	}
	if s := &r.structures[at]; isRoot {
		s.root = t
	} else {
		s.parts = append(s.parts, t)
	}
}

func (s structure) first() *tag {
	if s.root != nil {
		return s.root
	}
	return s.parts[0]
}

func (r *Reader) valueOf(s structure) *item.Value {
	first := s.first()
	if len(s.parts) == 0 {
		return &first.value
	}
	if s.root != nil {
		r.parts.Add("url", &s.root.value)
	}
	for _, t := range s.parts {
		r.parts.Add(t.Part, &t.value)
	}
	it := r.page.Items.New()
	it.Syntax = item.Meta
	it.Span = first.value.Span
	it.Vocabulary = first.PartVocabulary()
	it.Properties = r.parts.Take(&r.page.Memory)
	return &item.Value{Kind: item.Nested, Item: it, Span: it.Span}
}
