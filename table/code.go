package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// readCode drops the label that visible text or a scheme puts before a code, as in "SKU: 007" or "sku:007".
func readCode(s *search, c *candidate) any {
	code, ok := readName(s, c).(string)
	if !ok {
		return nil
	}
	label, rest, hasColon := strings.Cut(code, ":")
	isVisibleLabel := c.Value.Visible && !strings.ContainsAny(label, digits)
	if hasColon && (isVisibleLabel || slices.Contains(codeSchemes, strings.ToLower(label))) {
		code = strings.TrimSpace(rest)
	}
	if lexical.IsPlaceholder(code) || strings.Trim(code, "0") == "" {
		return s.refuse(c, "is a placeholder")
	}
	return code
}

var codeSchemes = []string{"sku", "mpn", "upc", "ean", "gtin", "isbn", "tel"}

// codeOf takes the value of a PropertyValue, whose name only says what sort of code it is.
func codeOf(s *search, it *item.Item) ([]item.Value, bool) {
	return s.walker.Property(it, "value"), true
}

// chooseCode takes that of the offer that the address names, and never one that is a single variant's among several.
func chooseCode(s *search, sources []source) candidate {
	sources = s.preferNamed(sources)
	others := s.codesOfOthers()
	for _, source := range sources {
		first := source[0]
		isOthers := others[first.text()] && !first.passesThrough(s.subject.Named)
		if source.isOfOneMind() && !isOthers {
			return first
		}
		s.refuse(&first, "is the code of one variant, and the page's address names none or another")
	}
	return candidate{}
}

// codesOfOthers returns those of the offers that were passed over, and those of a group's variants if they differ.
func (s *search) codesOfOthers() map[string]bool {
	var others []*item.Item
	for it, isPassedOver := range s.subject.PassedOver {
		if isPassedOver {
			others = append(others, it)
		}
	}
	isNarrowed := len(others) > 0
	if s.subject.IsGroup {
		others = append(others, s.subject.Alternatives...)
	}
	if len(others) == 0 {
		return nil
	}
	aside := *s // which keeps the reasons against their codes out of this cell's
	codes := map[string]bool{}
	for _, source := range aside.gather(s.column.from, &subject.Subject{Own: others}) {
		codes[source[0].text()] = true
	}
	if len(codes) == 1 && !isNarrowed {
		return nil
	}
	return codes
}
