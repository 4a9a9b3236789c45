package jsonld

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// Objects returns the objects at the top of each block as valid JSON, with commas between them. It applies no context
// and makes no items, but adds the diagnostics of its repairs to the page's document.
func (r *Reader) Objects(p *page.Page) (list []byte) {
	r.start(p)
	for id, node := range p.Tree.Tagged(html.Script) {
		if !IsBlock(&p.Tree, id) {
			continue
		}
		text, origins := p.Tree.ScriptText(id)
		r.block = block{tag: p.Span(node.Source), origins: origins}
		if r.parse(text) {
			list = r.appendObjects(list, none)
		}
		for _, d := range r.reports {
			p.Report(d)
		}
		if !p.Work(0) {
			return nil
		}
	}
	return list
}

func (r *Reader) appendObjects(list []byte, array value) []byte {
	for v := range r.json.elements(array) {
		switch r.json.kind(v) {
		case '[':
			list = r.appendObjects(list, v)
		case '{':
			if len(list) > 0 {
				list = append(list, ',')
			}
			list = r.json.appendJSON(list, v)
		case 'n':
		default:
			r.report(item.CauseLooseValue, v)
		}
	}
	return list
}
