package html

import (
	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/limit"
)

// https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
//
// Each insertion mode is a method that reports whether it is done with the
// token. If not, the token is dispatched again, usually in a new mode.

type mode uint8

const (
	initial mode = iota
	beforeHTML
	beforeHead
	inHead
	inHeadNoscript
	afterHead
	inBody
	inTable
	inCaption
	inColumnGroup
	inTableBody
	inRow
	inCell
	inTemplate
	afterBody
	inFrameset
	afterFrameset
	afterAfterBody
	afterAfterFrameset
)

const (
	done      = true
	reprocess = false
)

type parser struct {
	tree  *Tree
	src   []byte
	pos   int
	token token

	mark       string
	prefix     scan.Prefix // of mark
	xhtml      bool        // the page is XHTML, but not well-formed
	emptyTag   bool        // in such a page, the last start tag closes itself
	truncated  bool
	hasMarkers bool // a template may yet patch what came before it

	horizon          Horizon
	askingCost       int       // of the last question whether to stop
	gainedAttributes [2]NodeID // the html and body elements, once a later tag has given them any
	nextSkim         int       // the offset from which skimming is worth another try

	mode          mode
	templateModes []mode
	open          stack
	formatting    []formattingElement
	signatures    map[string]int32
	head, form    NodeID
	lateComments  []Node
	hasTitle      bool // in the head, so that no later one can come before it
	quirks        bool
	framesetOK    bool
	fostering     bool
	disordered    bool // the nodes are not in tree order

	limits             limit.Set
	maxNodes, maxDepth int
	meter              budget.Meter
}

// Options say how to parse a page.
type Options struct {
	Horizon *Horizon // if set, the parser may stop early
	XHTML   bool     // the page was served or saved as XML
	Limits  limit.Set
	// Truncated says that the source is only the start of the page. See [Tree.IsCut].
	Truncated bool
	// Mark, if set, is four or more lower-case letters. Elements with an attribute whose
	// name starts so are [Marked], which costs far less than reading their attributes.
	Mark string
}

// Parse is [Tree.ParseWith] for the whole of an HTML page.
func (t *Tree) Parse(source []byte, limits limit.Set) error {
	return t.ParseWith(source, Options{Limits: limits})
}

// ParseWith replaces the tree with that of a page in valid UTF-8. The tree refers to source, which must not
// change while it is in use. Every page has a tree, so the only error is a [*limit.Error].
func (t *Tree) ParseWith(source []byte, options Options) error {
	p := &t.parser
	p.reset(t, source, options)
	if !options.XHTML {
		p.readHTML()
	} else if !p.readXML() {
		p.reset(t, source, options)
		p.readHTML()
	}
	if p.lostContent() {
		options.Horizon = nil
		return t.ParseWith(source, options)
	}
	if len(t.Nodes) > p.maxNodes {
		p.refuse(limit.Nodes)
		return p.meter.Err()
	}
	t.attrs.reserve(len(t.Marked))
	t.Nodes[Root].End = NodeID(len(t.Nodes))
	if !p.disordered && !p.hasMarkers {
		return nil
	}
	links := t.linkSiblings()
	if p.hasMarkers {
		p.applyPatches(links)
	}
	t.reorder(links)
	return p.meter.Err()
}

func (p *parser) readHTML() {
	p.tokenize()
	p.popTo(1)
	p.insertLateComments()
}

// reset keeps only the parser's memory.
func (p *parser) reset(t *Tree, source []byte, options Options) {
	t.reset(source)
	if options.Mark != p.mark {
		p.prefix = scan.NewPrefix(options.Mark)
	}
	p.open.reset()
	*p = parser{
		tree:          t,
		src:           t.Source,
		horizon:       Horizon{Offset: len(t.Source)},
		mark:          options.Mark,
		prefix:        p.prefix,
		xhtml:         options.XHTML,
		truncated:     options.Truncated,
		framesetOK:    true,
		open:          p.open,
		formatting:    p.formatting[:0],
		templateModes: p.templateModes[:0],
		lateComments:  p.lateComments[:0],
		limits:        options.Limits,
		maxNodes:      options.Limits.Max(limit.Nodes),
		maxDepth:      options.Limits.Max(limit.Depth),
		meter:         budget.For(options.Limits),
	}
	if horizon := options.Horizon; horizon != nil {
		p.horizon = *horizon
		p.horizon.Offset = min(horizon.Offset+1, len(t.Source))
	}
	p.startSkimming()
}

// refuse records the first limit passed, and stops the tokenizer after the current token.
func (p *parser) refuse(kind limit.Kind) {
	p.meter.Stop(p.limits.Exceeded(kind))
	p.maxNodes = 0
}

// spend counts steps of walking. Only the repair of misnested markup walks the stack or the list of
// formatting elements, and pages can be written that make those walks quadratic.
func (p *parser) spend(steps int) {
	if !p.meter.Step(steps) {
		p.refuse(limit.Nodes)
	}
}

// inPlainBody reports whether dispatch would go straight to the rules for "in body".
func (p *parser) inPlainBody() bool { return p.mode == inBody && !p.open.top.is(foreign) }

func (p *parser) dispatch() {
	for finished := false; !finished; {
		if p.open.top.is(foreign) && !p.entersHTML() {
			finished = p.inForeignContent()
		} else {
			finished = p.inCurrentMode()
		}
	}
}

func (p *parser) inCurrentMode() bool {
	switch p.mode {
	case initial:
		return p.initial()
	case beforeHTML:
		return p.beforeHTML()
	case beforeHead:
		return p.beforeHead()
	case inHead:
		return p.inHead()
	case inHeadNoscript:
		return p.inHeadNoscript()
	case afterHead:
		return p.afterHead()
	case inBody:
		return p.inBody()
	case inTable:
		return p.inTable()
	case inCaption:
		return p.inCaption()
	case inColumnGroup:
		return p.inColumnGroup()
	case inTableBody:
		return p.inTableBody()
	case inRow:
		return p.inRow()
	case inCell:
		return p.inCell()
	case inTemplate:
		return p.inTemplate()
	case afterBody, afterAfterBody:
		return p.afterBody()
	default:
		return p.inFrameset()
	}
}

func (p *parser) reprocessIn(m mode) bool {
	p.mode = m
	return reprocess
}

// resetMode lets the innermost element that has a mode choose it.
//
// https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately
func (p *parser) resetMode() {
	innermost := p.open.innermost(Td, Th, Tr, Tbody, Thead, Tfoot, Caption, Colgroup, Table,
		Template, Head, Body, Frameset)
	switch p.open.elements[innermost].tag {
	case Td, Th:
		p.mode = inCell
	case Tr:
		p.mode = inRow
	case Tbody, Thead, Tfoot:
		p.mode = inTableBody
	case Caption:
		p.mode = inCaption
	case Colgroup:
		p.mode = inColumnGroup
	case Table:
		p.mode = inTable
	case Template:
		p.mode = p.templateModes[len(p.templateModes)-1]
	case Head:
		p.mode = inHead
	case Body:
		p.mode = inBody
	case Frameset:
		p.mode = inFrameset
	default:
		p.mode = afterHead
	}
}
