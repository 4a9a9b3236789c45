// Package lint checks the markup of a page, offline.
//
// A rule is a kind of fault, and a message is one fault at one place. A fault's subject is what it is about, such
// as a property's name. A profile is what one consumer asks of a page before it shows a rich result, and a feature
// is one kind of rich result. A baseline lists the faults that a site is known to have.
package lint

import (
	"context"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint/internal/profile"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// DefaultMaxMessages is the number of messages that a page's report has at most, unless [Options] say otherwise.
const DefaultMaxMessages = 200

// Options say where a page is from and what to check. The zero value runs every rule that needs no profile.
type Options struct {
	Address  string // the page's absolute URL, if known
	Encoding string // overrides what the page declares
	XHTML    bool   // the page was served or saved as XML
	// RobotsHeaders are the values of X-Robots-Tag with which the page was served.
	RobotsHeaders []string

	Profile    string // one of [Profiles], or ""
	Severities Severities
	Require    []Requirement
	Known      Known // from a [Baseline]: faults to pass over, and what must not be lost
	// NoStanding says that no baseline will record the page, so [Report.Standing] is not needed. That spares most
	// pages a second reading.
	NoStanding  bool
	MaxMessages int // errors are kept before warnings, and one more message counts the rest
	Limits      limit.Set
}

func (o *Options) hasProfile() bool { return o.Profile != "" && o.Profile != NoProfile }

// A Report is what was found in one page.
type Report struct {
	Messages []Message // in page order
	Verdicts []Verdict // of the profile, in page order; no baseline or severity changes them
	Faults   Faults    // all that were found, whether known, shown or left out
	Known    int       // how many were passed over as known
	Profile  string    // the one that was applied, or ""

	// These are set only with [Options.Known] from a baseline, even an empty one.
	Standing     Standing
	Gained, Lost []string // since the baseline: the titles of features, and the main thing's type
	hasBaseline  bool
	absence      Absence // or 0, if the page was read
}

// A Message is one fault.
type Message struct {
	Rule     string
	Subject  string
	Severity Severity
	Span     item.Span
	Problem  string // what is wrong
	Effect   string // what a consumer will see
	Fix      string
	Excerpt  Excerpt

	EndLine, EndColumn int32 // just past the span

	// headings, if any, stand for the problem in a report on many pages, each as a fault of its own.
	headings []string
	isCostly bool // it costs a rich result
}

// String returns the problem, its effect and its fix as one paragraph.
func (m Message) String() string {
	return sentence(m.Problem) + " " + sentence(capitalized(m.Effect)) + " Fix: " + sentence(m.Fix)
}

func sentence(phrase string) string {
	if strings.HasSuffix(phrase, "?") {
		return phrase
	}
	return phrase + "."
}

// A checker holds the state of checking one page.
type checker struct {
	findings
	source    *pipeline.Source
	run       *pipeline.Run
	microdata *microdata.Reader // or nil, if the page has none of its words
	page      *page.Page
	tree      *html.Tree
	profile   *profile.Profile // or nil

	doc      *item.Document // as the page writes it
	tidyDoc  *item.Document // nil until [checker.tidied] is called
	listings []*listing

	items       []*item.Item // all of doc's, each before those inside it
	blocks      blocks
	ids         identifiers
	valueChecks map[*schemaorg.Term][]func(*checker, slot)
	// suggestions spare a slow search for each item that has the same slip.
	suggestions map[slip]*schemaorg.Term

	// explained holds the offsets of the start tags that have had a message about
	// their structure. Further ones would be about the same cause.
	explained map[int32]bool
	// unusable holds the values that a consumer cannot use.
	unusable map[statement]bool
	// lacksRequired says that an item lacks what the profile requires of it.
	lacksRequired bool
}

// Check checks a page, or a file of JSON-LD. It is safe to call from many goroutines.
// Faults are not errors: with good options, a page fails only with a [*limit.Error] or the context's.
func Check(ctx context.Context, data []byte, options Options) (*Report, error) {
	if err := options.Severities.Check(); err != nil {
		return nil, err
	}
	name := options.Profile
	if options.Known.isBaseline && !options.hasProfile() {
		name = standingProfile
	}
	chosen, err := profileNamed(name)
	if err != nil {
		return nil, err
	}
	source := &pipeline.Source{
		Bytes:    data,
		Address:  options.Address,
		Encoding: options.Encoding,
		XHTML:    options.XHTML,
		Limits:   options.Limits,
	}
	run, err := open(ctx, source, &options)
	if err != nil {
		return nil, err
	}
	defer run.Release()
	doc, err := run.Read(&pipeline.Request{Syntaxes: checkedSyntaxes(), Reading: page.Reading{Audit: true}})
	if err != nil {
		return nil, err
	}
	c := &checker{
		findings:  newFindings(&options),
		source:    source,
		run:       run,
		doc:       doc,
		page:      &run.Page,
		tree:      &run.Page.Tree,
		profile:   chosen,
		explained: map[int32]bool{},
		unusable:  map[statement]bool{},

		valueChecks: checksByProperty(),
		suggestions: map[slip]*schemaorg.Term{},
	}
	c.microdata, _ = run.ReaderOf(item.Microdata).(*microdata.Reader)
	if !run.HasTree() {
		c.checkStanding()
		return c.report(c.page), nil
	}
	for it := range doc.All() {
		c.items = append(c.items, it)
	}
	for _, step := range steps {
		step(c)
		if err := c.page.Err(); err != nil {
			return nil, err
		}
	}
	return c.report(c.page), nil
}

// steps run in this order, since each keeps quiet about what an earlier one has explained.
var steps = []func(*checker){
	(*checker).checkMicrodata,
	(*checker).checkVocabAttributes,
	(*checker).checkBlocks,
	(*checker).checkScripts,
	(*checker).checkDiagnostics,
	(*checker).checkItems,
	// From here on the page may be read again, which ends what its readers know.
	(*checker).checkConflicts,
	(*checker).checkProfile,
	(*checker).checkStanding,
	(*checker).checkRequirements,
}

func open(ctx context.Context, source *pipeline.Source, options *Options) (*pipeline.Run, error) {
	if sniff.IsJSON(source.Bytes) {
		return pipeline.InspectText(ctx, source, item.JSONLD)
	}
	if len(options.Require) > 0 {
		return pipeline.Inspect(ctx, source, item.AllSyntaxes)
	}
	if options.hasProfile() {
		return pipeline.InspectStart(ctx, source, checkedSyntaxes(), profileInterest)
	}
	return pipeline.InspectStart(ctx, source, checkedSyntaxes(), interest)
}

// The readers stop at a page's last item. These have the parser go on to markup that is too faulty to be an item,
// and with a profile also to the meta elements for robots.
var (
	interest        = interestIn()
	profileInterest = interestIn("robots", googlebot)
)

func interestIn(more ...string) pipeline.Interest {
	words := append([]string{"itemtype", "itemid", "itemref", "@context"}, more...)
	return pipeline.Interest{Words: scan.NewWords(words...), Whole: hasParagraphItem}
}
