package jsonld

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// MayFind looks only at the blocks' types and contexts. It is true of a faulty block, so that the fault is reported.
func (r *Reader) MayFind(p *page.Page, clues *paths.Clues) bool {
	r.start(p)
	for id := range p.Tree.Tagged(html.Script) {
		if !IsBlock(&p.Tree, id) {
			continue
		}
		text, _ := p.Tree.ScriptText(id)
		isSound := r.json.parse(text, p.Room()/tokenCost+1) && !isQuoted(text)
		if !isSound || r.mayHaveType(clues) {
			return true
		}
	}
	return false
}

// mayHaveType takes any string "@type" for a key, which errs towards yes.
func (r *Reader) mayHaveType(clues *paths.Clues) bool {
	for v := none + 1; v+1 < r.json.next(); v++ {
		t := &r.json.tokens[v]
		isLongerThanKeywords := t.form == plain && int(t.to-t.from) > len(`"@context"`)
		if t.kind != '"' || isLongerThanKeywords {
			continue
		}
		switch string(r.json.bytes(v)) {
		case "@type", "type":
			for written := range r.json.oneOrMore(v + 1) {
				if r.json.kind(written) == '"' && clues.MayBeType(r.intern(written).text) {
					return true
				}
			}
		case "@context":
			if !r.isSchemaURL(v + 1) { // it may give other names to a type, or to the keyword
				return true
			}
		}
	}
	return false
}

func (r *Reader) isSchemaURL(v value) bool {
	if r.json.kind(v) != '"' {
		return false
	}
	name, isSchema := schemaorg.Cut(r.intern(v).text)
	return isSchema && name == ""
}
