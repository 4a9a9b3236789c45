package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rule about values that are not what their property expects.

const dates = schemaorg.Date | schemaorg.DateTime | schemaorg.Time

func (c *checker) checkValue(it *item.Item, property *schemaorg.Term, v *item.Value) {
	expects, text := property.Expects, strings.TrimSpace(v.Text)
	isURL := v.Kind == item.URL || v.Kind == item.Reference
	if expects&schemaorg.URL != 0 && !isURL && (weburl.IsHTTP(text) || expects == schemaorg.URL && weburl.Plausible(text)) {
		// An action's target is a template, with placeholders in braces.
		if property.Name != "target" || !strings.Contains(text, "{") {
			c.checkURL(v.Span, property.Name, text)
		}
		return
	}
	// Text may stand for any item, so these two allow anything.
	if expects == 0 || expects&(schemaorg.Text|schemaorg.Item) != 0 || v.Kind == item.Reference && expects&schemaorg.Enumeration == 0 {
		return
	}
	if isURL && expects&schemaorg.URL != 0 || accepts(property, text) || !c.page.Work(len(text)) {
		return
	}
	c.add(invalidValue, v.Span, property.Name, func() words {
		wanted, fix := describeExpectation(property)
		w := words{fmt.Sprintf("%q expects %s, not %s", property.Name, wanted, quote(text)), "consumers drop the value, or guess at it", fix}
		if expects&schemaorg.Enumeration != 0 {
			name, _ := schemaorg.Cut(text)
			if meant := schemaorg.Suggest(cmp.Or(name, text), schemaorg.Member, func(t *schemaorg.Term) bool { return t.IsAny(property.Ranges) }); meant.IsAny(property.Ranges) {
				w.problem, w.fix = w.problem+spelling.Hint(meant.Name), "write "+meant.URL
			}
		} else if it.Syntax == item.Microdata && expects != schemaorg.URL {
			w.fix += ", in a content or datetime attribute if the page should show other text"
		}
		return w
	})
}

func accepts(property *schemaorg.Term, text string) bool {
	expects := property.Expects
	datatype, _ := lexical.ISO8601(text)
	name, isSchema := schemaorg.Cut(text)
	if !isSchema {
		name = strings.TrimPrefix(text, "schema:")
	}
	switch {
	case expects&schemaorg.Number != 0 && lexical.Number(text) != "":
		return true
	case datatype == lexical.Duration && expects&schemaorg.Duration != 0, datatype == lexical.Time && expects&schemaorg.Time != 0:
		return true
	case datatype != "" && datatype != lexical.Duration && datatype != lexical.Time && expects&dates != 0:
		return true
	case expects&schemaorg.Boolean != 0 && (strings.EqualFold(name, "true") || strings.EqualFold(name, "false")):
		return true
	case expects&schemaorg.Enumeration != 0:
		// Members may also come from other vocabularies, and for some enumerations they all do.
		member := schemaorg.Find(name, schemaorg.Member)
		isMember := member.IsAny(property.Ranges) && member.Name == name || schemaorg.Lookup(name).IsAny(property.Ranges)
		return isMember || !isSchema && weburl.IsAbsolute(text) || len(membersOf(property)) == 0
	}
	return false
}

var members = sync.OnceValue(func() (all []*schemaorg.Term) {
	for term := range schemaorg.Terms() {
		if term.Kind == schemaorg.Member {
			all = append(all, term)
		}
	}
	return all
})

var membersByProperty sync.Map

func membersOf(property *schemaorg.Term) []*schemaorg.Term {
	found, ok := membersByProperty.Load(property)
	if !ok {
		found = slices.DeleteFunc(slices.Clone(members()), func(m *schemaorg.Term) bool { return !m.IsAny(property.Ranges) })
		membersByProperty.Store(property, found)
	}
	return found.([]*schemaorg.Term)
}

func describeExpectation(property *schemaorg.Term) (wanted, fix string) {
	switch expects := property.Expects; {
	case expects&schemaorg.Enumeration != 0:
		return "a member of " + listNames(property.Ranges), "write one such as " + membersOf(property)[0].URL
	case expects&schemaorg.Duration != 0:
		return "a duration", "write it in ISO 8601, such as PT1H30M"
	case expects&(schemaorg.Date|schemaorg.DateTime) != 0:
		return "a date", "write it in ISO 8601, such as 2026-05-31 or 2026-05-31T14:30:00+02:00"
	case expects&schemaorg.Time != 0:
		return "a time", "write it in ISO 8601, such as 14:30:00"
	case expects&schemaorg.Number != 0:
		return "a number", "write only digits, with a full stop for decimals"
	case expects&schemaorg.Boolean != 0:
		return "true or false", "write one of them"
	}
	return "a URL", "give the address, in microdata as the href of an <a> or <link>"
}
