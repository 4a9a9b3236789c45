package jsonld

import (
	"bytes"
	"errors"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// What reading costs, in the budget's bytes. Each is charged before the memory or time is spent.
const (
	tokenCost  = 32 // for a token, with the room that their list takes to grow
	repairCost = 32 // for each byte of a broken block, which may be a token, and is read twice with lookahead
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
	stop, err := r.parseStrictly(text)
	if err == nil && (r.json.next() != 2 || !isQuoted(text)) {
		return true
	}
	if r.page.Err() != nil || !r.page.Work(repairCost*len(text)) {
		return false
	}
	for len(r.layers) < maxLayers {
		l := unwrap(text)
		if l == nil {
			break
		}
		r.noteFault(l.fault, text)
		r.layers = append(r.layers, l)
		text = l.text
		stop, err = r.parseStrictly(text)
		if err == nil && !isQuoted(text) {
			return true
		}
	}
	if err == nil || r.page.Err() != nil {
		return err == nil
	}
	faults := repair(&r.json, text)
	if r.json.next() == 1 && slices.ContainsFunc(faults, losesText) {
		r.reportNotJSON(text, stop, err)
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

// parseStrictly reads JSON, with no more tokens than the budget has room for.
func (r *Reader) parseStrictly(text []byte) (stop int, err error) {
	stop, err = r.json.parse(text, r.page.Room()/tokenCost+1)
	r.page.Work(tokenCost * len(r.json.tokens))
	if errors.Is(err, errTooLong) {
		return stop, r.page.Err()
	}
	return stop, err
}

func (r *Reader) noteFault(f fault, text []byte) {
	r.note(f.cause, r.locate(int32(f.from), int32(f.to)), excerpt(text[f.from:f.to]), "")
}

// reportNotJSON replaces the reports of repairs that came to nothing.
func (r *Reader) reportNotJSON(text []byte, stop int, err error) {
	rest := bytes.TrimLeft(text[stop:], html.Space+",:")
	at := int32(len(text) - len(rest))
	r.reports = nil
	r.note(item.CauseNotJSON, r.locate(at, at), excerpt(rest), explain(err))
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
