package lint

import (
	"fmt"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The way from a value to the rules about it, and the rules that hold for any value.

// A slot is a value where it stands.
type slot struct {
	owner    *owner
	property *schemaorg.Term
	value    *item.Value
	text     string // the value's, without white space around it
}

// A statement identifies a value, and its copy in a merged item.
type statement struct {
	offset         int32
	property, text string
}

// valueChecks say what more is asked of the values of some properties, once they have the right datatype.
var valueChecks = []struct {
	properties string
	check      func(*checker, slot)
}{
	{"price lowPrice highPrice minPrice maxPrice", (*checker).checkPrice},
	{"priceCurrency currency salaryCurrency", (*checker).checkCurrency},
	{"ratingValue", (*checker).checkRating},
	{"bestRating worstRating", (*checker).checkScaleEnd},
	{"ratingCount reviewCount", (*checker).checkRatingCount},
	{"offerCount commentCount answerCount userInteractionCount numberOfItems wordCount", (*checker).checkCount},
	{"gtin gtin8 gtin12 gtin13 gtin14", (*checker).checkGTIN},
	{"isbn", (*checker).checkISBN},
	{"latitude longitude", (*checker).checkDegrees},
	{"latitude", (*checker).checkPoint},
	{"position", (*checker).checkPosition},
	{"itemListElement", (*checker).checkList},
	{"cookTime prepTime totalTime performTime duration timeRequired", (*checker).checkMonths},
	{"uploadDate expires datePublished dateModified", (*checker).checkZone},
}

var checksByProperty = sync.OnceValue(func() map[*schemaorg.Term][]func(*checker, slot) {
	checks := map[*schemaorg.Term][]func(*checker, slot){}
	add := func(name string, check func(*checker, slot)) {
		term := schemaorg.Lookup(name)
		checks[term] = append(checks[term], check)
	}
	for _, row := range valueChecks {
		for name := range strings.FieldsSeq(row.properties) {
			add(name, row.check)
		}
	}
	for _, pair := range orderedPairs {
		add(pair.end, pair.check)
	}
	return checks
})

func (c *checker) checkValue(s slot) {
	switch {
	case c.explained[s.value.Span.Offset]:
		if s.value.Item == nil && s.text == "" {
			c.markUnusable(s)
		}
		return
	case s.value.Kind == item.Nested:
		c.checkRange(s)
		if s.property.Name == "item" && c.blocks.misnamed[s.value.Span.Offset] {
			c.markUnusable(s) // the identifier is what a list's element links to
		}
	case s.text == "" && s.property.Name == "query": // the box of a search form
	case s.text == "":
		c.reject(emptyValue, s, func() words {
			return words{
				fmt.Sprintf("%q is empty", s.property.Name),
				"consumers take it to be missing, or invalid",
				"fill it in, or leave the property out when there is no value",
			}
		})
	case lexical.IsPlaceholder(s.text):
		c.reject(placeholder, s, placeholderWords(s.property.Name, s.text))
	case c.checkLink(s):
		c.checkDatatype(s)
	}
	for _, check := range c.valueChecks[s.property] {
		if c.isUsable(s.property.Name, s.value) && c.page.Work(len(s.text)+len(s.owner.Properties)) {
			check(c, s)
		}
	}
}

// reject reports a value that consumers cannot use.
func (c *checker) reject(rule *Rule, s slot, words func() words) {
	c.markUnusable(s)
	c.add(rule, s.value.Span, s.property.Name, words)
}

func (c *checker) markUnusable(s slot) {
	c.unusable[statement{s.value.Span.Offset, s.property.Name, s.value.Text}] = true
}

// isUsable reports whether a value has not been rejected.
func (c *checker) isUsable(property string, v *item.Value) bool {
	return len(c.unusable) == 0 || !c.unusable[statement{v.Span.Offset, property, v.Text}]
}

// rewrite words a value that is not in the form that its property expects. Standard is its standard
// spelling, or "" if it has none. The advice is given instead unless that spelling would pass.
func (c *checker) rewrite(s slot, wanted, standard, advice string) words {
	if standard != "" && standard != s.text {
		switch faults := c.try(s, standard); {
		case len(faults) == 0:
			advice = "write " + quote(standard)
		case faults[0].rule == missingZone:
			advice = faults[0].words().fix
		}
	}
	if s.value.Visible {
		advice += s.owner.dialect.hiddenText
	}
	return words{
		fmt.Sprintf("%q expects %s, not %s", s.property.Name, wanted, quote(s.text)),
		"consumers drop the value, or guess at it",
		advice,
	}
}

// try returns the faults that a value would have with another text.
func (c *checker) try(s slot, text string) []finding {
	trial := *c
	trial.findings = newFindings(new(Options))
	trial.explained = map[int32]bool{}
	trial.unusable = map[statement]bool{}
	value := *s.value
	value.Text = text
	s.value = &value
	s.text = text
	trial.checkValue(s)
	return trial.kept
}

func placeholderWords(name, text string) func() words {
	return func() words {
		return words{
			fmt.Sprintf("%s is %s, which stands where a template had no value", quote(name), quote(text)),
			"consumers take that text for the value",
			"fill it in before the page is served, or leave the property out when there is no value",
		}
	}
}
