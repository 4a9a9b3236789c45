package jsonld

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// What reading costs, in the budget's bytes. Parsing stops when the budget does, and a repair is paid for first.
const (
	tokenCost  = 32 // for a token, with the room that their list takes to grow
	repairCost = 16 // for each byte of a broken block, which is read twice with lookahead
)

// maxLayers is how many rounds of escaping are undone.
const maxLayers = 3

// parse reads a block's JSON, repaired if need be, and reports whether there is any.
func (r *Reader) parse(text []byte) bool {
	if !r.tokenize(text) {
		return false
	}
	const first value = 1
	switch end := r.json.next(); {
	case end == first, end == first+1 && r.json.kind(first) == 'n':
		r.note(item.CauseEmptyBlock, r.tag, "", "")
		return false
	case r.json.tokens[first].end < end:
		r.note(item.CauseSeveralValues, r.span(r.json.tokens[first].end), "", "")
	}
	return true
}

func (r *Reader) tokenize(text []byte) bool {
	isJSON := r.parseStrictly(text)
	for !isJSON || r.json.next() == 2 && isQuoted(text) {
		if len(r.layers) == 0 && !r.page.Work(repairCost*len(text)) || r.page.Err() != nil {
			return false
		}
		l := unwrap(text)
		if l == nil || len(r.layers) == maxLayers {
			return isJSON || r.repair(text)
		}
		r.noteFault(l.fault, text)
		r.layers = append(r.layers, l)
		text = l.text
		isJSON = r.parseStrictly(text)
	}
	return true
}

// parseStrictly reads JSON, with no more tokens than the budget has room for.
func (r *Reader) parseStrictly(text []byte) bool {
	isJSON := r.json.parse(text, r.page.Room()/tokenCost+1)
	return r.page.Work(tokenCost*len(r.json.tokens)) && isJSON
}

func (r *Reader) repair(text []byte) bool {
	faults := repair(&r.json, text)
	if !r.page.Work(tokenCost * len(r.json.tokens)) {
		return false
	}
	if r.json.next() == 1 && slices.ContainsFunc(faults, losesText) {
		r.reportNotJSON(text)
		return false
	}
	for _, f := range faults {
		r.noteFault(f, text)
	}
	return true
}

func losesText(f fault) bool {
	return f.cause != item.CauseComment && f.cause != item.CauseWrapper && f.cause != item.CauseInvisible
}

func (r *Reader) noteFault(f fault, text []byte) {
	r.note(f.cause, r.locate(int32(f.from), int32(f.to)), excerpt(text[f.from:f.to]), "")
}

// reportNotJSON replaces the reports of repairs that came to nothing.
func (r *Reader) reportNotJSON(text []byte) {
	stop, reason := whyNotJSON(text)
	rest := bytes.TrimLeft(text[stop:], html.Space+",:")
	at := int32(len(text) - len(rest))
	r.reports = nil
	r.note(item.CauseNotJSON, r.locate(at, at), excerpt(rest), reason)
}

// locate returns the span in the page of a range of the JSON.
func (r *Reader) locate(from, to int32) item.Span {
	if r.expanded {
		return r.tag
	}
	for _, l := range slices.Backward(r.layers) {
		from, to = l.origin(from), l.origin(to)
	}
	return r.page.Span(r.origins.Range(from, to))
}

func (r *Reader) span(v value) item.Span {
	t := &r.json.tokens[v]
	return r.locate(t.from, t.to)
}
