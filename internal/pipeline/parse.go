package pipeline

import (
	"cmp"
	"context"
	"math"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax"
)

func (r *Run) start(ctx context.Context, source *Source) error {
	r.bytes = source.Bytes
	r.found = 0
	r.hasTree = false
	r.isText = false
	if err := r.Page.Start(ctx, source.Address, source.Name, source.Limits); err != nil {
		return err
	}
	r.Page.Doc.Record.Truncated = source.Truncated
	return r.Page.Check(source.Bytes, source.Encoding)
}

// parsing returns the parser's options for a source, which is parsed to its end if there is no horizon.
func (s *Source) parsing(horizon *html.Horizon) html.Options {
	options := html.Options{Horizon: horizon, XHTML: s.XHTML, Truncated: s.Truncated, Limits: s.Limits}
	for _, row := range syntax.Table {
		options.Mark = cmp.Or(options.Mark, row.Needs.Mark)
	}
	return options
}

// A scope says how much of a page is to be opened.
type scope struct {
	readers readerSet
	types   []string    // if any, only items of these matter
	table   string      // a name that stands for those
	words   *scan.Words // if set, the tree also reaches the last of these, and lacks nothing before it
	whole   bool        // a page that has anything for the readers is parsed to its end
}

// open builds as much of the tree as the scope needs, which may be none of it.
func (r *Run) open(ctx context.Context, source *Source, scope scope) error {
	wanted := scope.readers
	p := &r.Page
	if source.Node == nil && wanted.wantingEverything(p.Reading) != 0 {
		return r.openWhole(ctx, source, wanted)
	}
	if err := r.start(ctx, source); err != nil {
		return err
	}
	if source.Node != nil {
		r.found = wanted
		r.hasTree = true
		return p.Adopt(source.Node, source.parsing(nil))
	}
	keepsASCII := decode.KeepsASCII(source.Bytes, source.Encoding)
	r.startSearch(scope)
	p.Census.Of(source.Bytes)
	if keepsASCII {
		r.narrow(source.Bytes)
	}
	// Most encodings leave the words as they are, so a page can be ruled out before it is decoded.
	hasAny := r.survey(source.Bytes)
	needed := r.horizon.Offset
	if !keepsASCII {
		needed = len(source.Bytes)
	} else if !hasAny {
		return nil
	}
	if moved := p.Decode(source.Bytes, source.Encoding, source.XHTML, needed); moved {
		r.survey(p.Text())
	}
	r.hasTree = true
	if scope.whole {
		return p.Parse(source.parsing(nil))
	}
	// To stop early the parser and the readers must ask what could still matter, which a short rest does not repay.
	const leastSkipped = 512
	if len(p.Text())-r.horizon.Offset < leastSkipped {
		r.horizon.Offset = math.MaxInt32 - 1
	}
	if err := p.Parse(source.parsing(&r.horizon)); err != nil {
		return err
	}
	if p.Tree.Partial() && r.wantsWholeTree() {
		return p.Parse(source.parsing(nil))
	}
	return nil
}

func (r *Run) startSearch(scope scope) {
	r.search = searchFor(scope, r.search)
	r.Page.Census.Reset(r.search.census)
	r.horizon.NextWanted = nil
	if scope.words == nil && scan.HasVectors() { // the portable search for the words costs more than skimming saves
		r.horizon.NextWanted = r.skimsTo
	}
}

// openWhole builds all of the tree, whatever the page has.
func (r *Run) openWhole(ctx context.Context, source *Source, wanted readerSet) error {
	p := &r.Page
	if err := r.start(ctx, source); err != nil {
		return err
	}
	r.startSearch(scope{readers: wanted})
	p.Decode(source.Bytes, source.Encoding, source.XHTML, len(source.Bytes))
	if err := p.Parse(source.parsing(nil)); err != nil {
		return err
	}
	r.hasTree = true
	r.found = wanted
	return nil
}

func (r *Run) wantsContent(open html.Open) bool {
	p := &r.Page
	if p.Reading.HoldsImages(open.Node) {
		return true
	}
	if !open.TakesLaterTags() && !p.Census.MayHave(p.Text(), int(open.Source.From), int(open.Source.To)) {
		return false
	}
	for needs := range r.found.needs() {
		if needs.Content != nil && needs.Content(open, r.Page.Reading) {
			return true
		}
	}
	return false
}

func (r *Run) wantsWholeTree() bool {
	for needs := range r.found.needs() {
		if needs.Whole != nil && needs.Whole(&r.Page) {
			return true
		}
	}
	return false
}
