package pipeline

import (
	"cmp"
	"context"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// Inspect parses the whole of a page, for a caller that looks at its tree and text as well as its items.
// The run must be released, unless there is an error.
func Inspect(ctx context.Context, source *Source, syntaxes item.Syntax) (*Run, error) {
	return inspect(func(r *Run) error { return r.openWhole(ctx, source, readersOf(syntaxes)) })
}

// An Interest is what a caller wants of the tree, besides what the readers do. Its fields are as in [page.Needs].
type Interest struct {
	Words *scan.Words
	Whole func(*page.Page) bool
}

// InspectStart is Inspect for only as much of the page as an audit and the caller need, which may be none.
func InspectStart(ctx context.Context, source *Source, syntaxes item.Syntax, interest Interest) (*Run, error) {
	return inspect(func(r *Run) error {
		if !decode.KeepsASCII(source.Bytes, source.Encoding) {
			return r.openWhole(ctx, source, readersOf(syntaxes))
		}
		r.Page.Reading = page.Reading{Audit: true}
		if err := r.open(ctx, source, scope{readers: readersOf(syntaxes), words: interest.Words}); err != nil {
			return err
		}
		if r.hasTree && r.Page.Tree.Partial() && interest.Whole(&r.Page) {
			return r.Page.Parse(source.parsing(nil))
		}
		return nil
	})
}

// Widen parses what [InspectStart] left of a page, so that a later reading can have an outline and these syntaxes.
// Nodes keep their identifiers, since the parser makes them in the same order.
func (r *Run) Widen(source *Source, syntaxes item.Syntax) error {
	if r.isText || !r.hasTree {
		return nil
	}
	r.found |= readersOf(syntaxes)
	if !r.Page.Tree.Partial() {
		return nil
	}
	return r.Page.Parse(source.parsing(nil))
}

// InspectText is Inspect for a file that is all in one syntax, with no HTML around it. Its tree is that of no page.
func InspectText(ctx context.Context, source *Source, syntax item.Syntax) (*Run, error) {
	return inspect(func(r *Run) error {
		if err := r.start(ctx, source); err != nil {
			return err
		}
		r.found = readersOf(syntax)
		r.hasTree = true
		r.isText = true
		return r.Page.TakeAsText(source.Bytes, cmp.Or(source.Encoding, "utf-8"))
	})
}

// A textReader is the reader of a syntax that can have a file to itself.
type textReader interface{ ReadText(*page.Page) }

func inspect(open func(*Run) error) (*Run, error) {
	r := runs.Get().(*Run)
	if err := open(r); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// HasTree is false if the page was ruled out by a search, and so has neither a tree nor a text.
func (r *Run) HasTree() bool { return r.hasTree }

// IsText reports whether the run is from [InspectText].
func (r *Run) IsText() bool { return r.isText }
