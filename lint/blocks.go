package lint

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about JSON-LD as it is written, and what the other rules need to know of that.

// A block is the range of one script element of JSON-LD, or of a whole file of it.
type block struct {
	html.Range
	repaired bool // so its objects may not be the ones that were meant
	broken   bool // so consumers read none of it
	unsure   bool // it has a context that was not fetched, which may define any name
}

type blocks struct {
	list     []block              // in page order
	types    map[typeAt]item.Span // where each is written; made when first needed
	mistyped map[int32]bool       // the offsets of the objects with a key such as "@Type"
	misnamed map[int32]bool       // the offsets of the objects whose "@id" is no string
	notes    []jsonld.Note
}

type typeAt struct {
	object int32
	name   string
}

// around returns the block that holds a span, or the zero block.
func (b *blocks) around(span item.Span) *block {
	i := sort.Search(len(b.list), func(i int) bool { return b.list[i].To > span.Offset })
	if i == len(b.list) || b.list[i].From > span.Offset {
		return new(block)
	}
	return &b.list[i]
}

// spanOfType returns where an item's type is written, or else where the item is.
func (b *blocks) spanOfType(it *item.Item, url string) item.Span {
	if b.types == nil {
		b.types = map[typeAt]item.Span{}
		for i := range b.notes {
			if n := &b.notes[i]; n.Kind == jsonld.OtherType {
				b.types[typeAt{n.Object, n.Text}] = n.Span
			}
		}
	}
	for _, written := range []string{url, strings.TrimPrefix(url, it.Vocabulary)} {
		if span, ok := b.types[typeAt{it.Span.Offset, written}]; ok {
			return span
		}
	}
	return it.Span
}

func (c *checker) checkBlocks() {
	c.findBlocks()
	for _, d := range c.doc.Diagnostics {
		b := c.blocks.around(d.Span)
		isRepair := d.Code == item.JSONLDRepaired || d.Cause == item.CauseUnreadableMember
		b.repaired = b.repaired || isRepair || d.Cause == item.CauseTypeNotString
		if isRepair && !isForgiven(d.Cause) && d.Cause != item.CauseWrapper {
			b.broken = true
			c.breaking[d.Span.Offset] = d.Cause != item.CauseEmptyBlock
		}
		b.unsure = b.unsure || d.Cause == item.CauseUnknownContext
	}
	if reader, ok := c.run.ReaderOf(item.JSONLD).(*jsonld.Reader); ok {
		c.blocks.notes = reader.Notes()
	}
	for i := range c.blocks.notes {
		switch n := &c.blocks.notes[i]; n.Kind {
		case jsonld.DuplicateKey:
			c.reportDuplicateKey(n.Span, n.Text)
		case jsonld.FalseKeyword:
			c.reportKeyword(*n)
		case jsonld.NonStringID:
			c.reportNonStringID(*n)
		}
	}
}

func (c *checker) findBlocks() {
	if c.run.IsText() {
		c.blocks.list = []block{{Range: html.Range{To: math.MaxInt32}}}
		return
	}
	for id, node := range c.tree.Tagged(html.Script) {
		if jsonld.IsBlock(c.tree, id) {
			end := c.tree.Nodes[node.End-1].Source.To + 1 // a repair may be at the very end
			c.blocks.list = append(c.blocks.list, block{Range: html.Range{From: node.Source.From, To: end}})
		} else {
			text, _ := c.tree.ScriptText(id)
			c.checkScriptType(id, bytes.TrimLeft(text, html.Space))
		}
	}
	slices.SortFunc(c.blocks.list, func(a, b block) int { return int(a.From - b.From) })
}

func (c *checker) checkScriptType(id html.NodeID, text []byte) {
	const meant, reach = "application/ld+json", 200
	start := text[:min(len(text), reach)]
	if !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		return
	}
	written := c.tree.Attr(id, html.AttrType)
	lower := strings.ToLower(written)
	hasBothParts := strings.Contains(lower, "ld") && strings.Contains(lower, "json")
	isMisspelt := lower != "application/json" && spelling.Nearest(lower, slices.Values([]string{meant})) != ""
	isNear := hasBothParts || isMisspelt
	if isNear {
		start = text
	}
	// A script with an id may be data that the page's own code reads.
	isPlain := isPlainScript(lower) && !c.tree.Attrs(id).Has(html.AttrID)
	mayBeMeant := isNear || isPlain
	if !mayBeMeant || !startsWithContext(start, isNear) {
		return
	}
	c.explained[c.span(id).Offset] = true
	c.add(scriptType, c.span(id), written, func() words {
		problem := "this script holds JSON-LD, but its type is " + quote(written)
		if written == "" {
			problem = "this script holds JSON-LD, but has no type"
		}
		return words{problem, "consumers see none of its data", "write type=" + quote(meant)}
	})
}

// isPlainScript is false for the types of templates, and of scripts that wait for consent.
func isPlainScript(mediaType string) bool {
	return mediaType == "" || strings.HasSuffix(mediaType, "/json") || strings.HasSuffix(mediaType, "/javascript")
}

// startsWithContext reports whether JSON has a context in its first object, or with anywhere, in any.
func startsWithContext(text []byte, anywhere bool) bool {
	before, _, found := bytes.Cut(text, []byte(`"@context"`))
	return found && (anywhere || bytes.Count(before, []byte("{")) == 1)
}

func (c *checker) reportDuplicateKey(span item.Span, key string) {
	c.add(duplicateKey, span, key, func() words {
		return words{
			fmt.Sprintf("this object has the key %s twice", quote(key)),
			"most consumers keep only the last value, and some reject the block",
			"give it once, with an array if both values are meant",
		}
	})
}

func (c *checker) reportKeyword(n jsonld.Note) {
	meant := n.Meant
	if meant == "" {
		meant = spelling.Nearest(n.Text, slices.Values([]string{"@type", "@context", "@graph"}))
	}
	if meant == "@type" {
		if c.blocks.mistyped == nil {
			c.blocks.mistyped = map[int32]bool{}
		}
		c.blocks.mistyped[n.Object] = true
	}
	c.add(jsonldKeyword, n.Span, n.Text, func() words {
		if property := schemaorg.Find(strings.TrimPrefix(n.Text, "@"), schemaorg.Property); property != nil {
			meant = property.Name
		}
		w := words{"JSON-LD has no keyword " + quote(n.Text), "consumers pass over it and its value", "remove it"}
		if meant != "" {
			w.problem += spelling.Hint(meant)
			w.fix = "write " + quote(meant)
		}
		return w
	})
}

func (c *checker) reportNonStringID(n jsonld.Note) {
	if c.blocks.misnamed == nil {
		c.blocks.misnamed = map[int32]bool{}
	}
	c.blocks.misnamed[n.Object] = true
	c.add(invalidValue, n.Span, n.Text, func() words {
		return words{
			`this "@id" is not a string`,
			"consumers pass over the identifier, or reject the block",
			"give a URL in quotes, or leave the key out",
		}
	})
}
