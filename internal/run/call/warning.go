package call

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

// A Warning is something that the command would say on standard error. Its message is the same for every page, so
// that a caller can show each once.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// The warnings that stand for no diagnostic.
var (
	OtherSyntaxes = Warning{"other-syntaxes",
		`a page seems to have other syntaxes than microdata, which were passed over; set syntax to "all" to read them`}
	NoAddress = Warning{"no-address",
		"RDF needs absolute URLs, so a page was taken to be under https://page.invalid/; give its real url"}
	Truncated = Warning{"truncated", "a page was cut short by the crawler, so some of its data may be missing"}
)

// NoPages returns the warning for a scan that met no page. It says what sorts of thing were skipped.
func NoPages(skipped []string) Warning {
	message := "no pages were found in the inputs"
	if len(skipped) > 0 {
		message += "; skipped " + strings.Join(skipped, ", ")
	}
	return Warning{"no-pages", message}
}

// Warn adds a warning, unless the reply has it.
func (r *Reply) Warn(w Warning) {
	if !slices.Contains(r.Warnings, w) {
		r.Warnings = append(r.Warnings, w)
	}
}

func warningOf(d item.Diagnostic) Warning {
	what := "a part of a page was left out"
	switch d.Code {
	case item.EncodingDoubt:
		what = "a page's text may be garbled; if so, set encoding"
	case item.JSONLDInvalid:
		what = "JSON-LD that could not be repaired was left out"
	case item.JSONLDContext:
		what = "a JSON-LD context is missing or unknown, so its names are kept as written"
	case item.ScriptsLost:
		what = "a page was saved as MHTML, which has lost its JSON-LD; save it as HTML"
	case item.ItemrefLoop:
		what = "a page has an itemref loop"
	}
	return Warning{string(d.Code), what + " (on_diagnostic says where)"}
}

// PassesOver returns a test for pages with signs of a syntax that goes unread by default.
// It returns nil if every syntax is read, or the caller chose.
func PassesOver(v *options.Values) func(page []byte) bool {
	plan, err := v.Plan()
	unread := item.AllSyntaxes &^ plan.Reading.Syntaxes()
	if err != nil || v.Extraction.Reading.Syntax != 0 || unread == 0 {
		return nil
	}
	return pipeline.SignsOf(unread)
}
