package lint_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

const quotedText = `"(?:[^"\\]|\\.)*"`

var (
	spelledOut  = regexp.MustCompile(`^(write|add itemid=|use the property) ?(?:type=)?(` + quotedText + `|https://\S+/\w+$)`)
	faultyValue = regexp.MustCompile(`(?:not|is|URL|type|property|keyword|context) (` + quotedText + `)|^(` + quotedText + `) is (?:sup|not)`)
)

func unquoted(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}

// applied returns a page with the fix that a message spells out, or false if it spells out none.
func applied(page string, m lint.Message) (mended string, ok bool) {
	fix := spelledOut.FindStringSubmatch(m.Fix)
	if fix == nil {
		return "", false
	}
	before, marked, after := page[:m.Span.Offset], page[m.Span.Offset:m.Span.End], page[m.Span.End:]
	switch {
	case fix[1] == "add itemid=":
		return before + strings.TrimSuffix(marked, ">") + " itemid=" + fix[2] + ">" + after, true
	case fix[1] == "use the property":
		key := strings.LastIndex(before+marked, m.Subject)
		return page[:key] + unquoted(fix[2]) + page[key+len(m.Subject):], true
	case !strings.HasPrefix(marked, "<") && !strings.HasPrefix(marked, "{"):
		return before + strconv.Quote(unquoted(fix[2])) + after, true
	}
	faulty := faultyValue.FindStringSubmatch(m.Problem)
	if faulty == nil {
		return "", false
	}
	old := regexp.QuoteMeta(unquoted(faulty[1] + faulty[2]))
	if strings.HasPrefix(fix[2], "https://") {
		old = `(?:[^"'\s>]*/)?` + old
	}
	const reach = 500 // an element's text follows its tag
	rest := page[m.Span.Offset:]
	at := regexp.MustCompile(`["'=>/\s](` + old + `)["'<>\s]`).FindStringSubmatchIndex(rest[:min(len(rest), len(marked)+reach)])
	if at == nil {
		return "", false // the source spells it with references or tags
	}
	return before + rest[:at[2]] + unquoted(fix[2]) + rest[at[3]:], true
}

// expectFixesToPass applies each fix alone, and returns how many there were. A fix passes if its fault is gone and no
// other has come to its place. A mended name may bring out the faults of its value, but those lie elsewhere in JSON.
func expectFixesToPass(t *testing.T, name, page string) (fixes int) {
	t.Helper()
	options := lint.Options{Profile: "google", Encoding: "utf-8", MaxMessages: 5000}
	report := check(t, page, options)
	had := map[string]bool{}
	for _, m := range report.Messages {
		had[fmt.Sprint(m.Span.Offset, m.Rule, m.Subject)] = true
	}
	tried := map[lint.Fault]bool{}
	for _, m := range report.Messages {
		fault := lint.Fault{Rule: m.Rule, Subject: m.Subject}
		if tried[fault] {
			continue
		}
		tried[fault] = true
		mended, ok := applied(page, m)
		if !ok {
			continue
		}
		fixes++
		isOfName := strings.HasPrefix(m.Rule, "unknown-") || m.Rule == "superseded" || m.Rule == "invalid-itemtype"
		for _, left := range check(t, mended, options).Messages {
			stays := left.Rule == m.Rule && left.Subject == m.Subject
			isNew := !had[fmt.Sprint(left.Span.Offset, left.Rule, left.Subject)]
			if left.Span.Offset == m.Span.Offset && (stays || isNew && !isOfName) {
				t.Errorf("%s:%v: %v\nthen gives: %v", name, m.Span, m, left)
			}
		}
	}
	return fixes
}

func TestFixesPassWhenApplied(t *testing.T) {
	fixes := 0
	for _, path := range fixture.Must(filepath.Glob("testdata/*/*.html")) {
		fixes += expectFixesToPass(t, path, string(fixture.ReadFile(path)))
	}
	values := []string{
		"4:10 PM", "31/05/2026", "May 31, 2026 4:10 PM", "1780000000", "0000-00-00", "Jan 1, 1970 00:00 UTC", "1 hour", "P30M",
		"-5,00", "7,5", "4,5", "1.5 reviews", "0,0", "1,000", "$5", "€", "eur", "yes", "200,5", "in stock", "www.h.example/a b",
		"www.h.example/a", "https:https://h.example/a b", "https://h.example/?a&amp;amp;b", "4006381333931", "2026-05-31 14:30",
	}
	properties := strings.Fields(`Article.datePublished Event.startDate Event.doorTime Recipe.cookTime Offer.price
		Offer.priceCurrency Offer.availability Offer.url Rating.ratingValue Rating.bestRating AggregateRating.reviewCount
		GeoCoordinates.latitude ListItem.position Article.isAccessibleForFree Product.gtin8 OpeningHoursSpecification.opens`)
	for _, property := range properties {
		typeName, name, _ := strings.Cut(property, ".")
		for _, value := range values {
			fixes += expectFixesToPass(t, property, block(typeName, `"`+name+`":"`+value+`"`))
			fixes += expectFixesToPass(t, property, scope(typeName)+`<b itemprop="`+name+`">`+value+`</b>`)
		}
	}
	if fixes < 100 {
		t.Errorf("only %d fixes were applied", fixes)
	}
}

func TestFixesPassOnRealPages(t *testing.T) {
	fixes := 0
	pages := fixture.Pages(t)
	for _, page := range pages {
		fixes += expectFixesToPass(t, page.Name, string(page.HTML))
	}
	t.Log("fixes applied:", fixes)
	if fixes < len(pages)/4 {
		t.Errorf("only %d fixes were applied", fixes)
	}
}
