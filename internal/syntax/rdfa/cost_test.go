package rdfa_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// numbered repeats a format, in which %[1]d counts from 0 and %[2]d from 1.
func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i, i+1)
	}
	return out.String()
}

func island(content string) string { return `<div vocab=x: typeof=T>` + content + `</div>` }

func copyOf(label string) string { return `<link property=rdfa:copy resource=_:` + label + `>` }

func patternOf(label, content string) string {
	return `<div typeof=rdfa:Pattern resource=_:` + label + `>` + content + `</div>`
}

func manyPrefixes(n int) string { return `prefix="` + numbered(n, "p%[1]d: x:%[2]d ") + `"` }

func manyRels(n int) string { return `rel="` + numbered(n, "p%[1]d q%[2]d ") + `"` }

// cost reads a page, and returns the work on its meter and the bytes that it allocated.
func cost(t *testing.T, text string, limits limit.Set) (work, allocated int, err error) {
	run := fixture.Must(pipeline.Inspect(t.Context(), &pipeline.Source{Bytes: []byte(text), Limits: limits}, item.RDFa))
	defer run.Release()
	var before, after runtime.MemStats
	room := run.Page.Room()
	runtime.ReadMemStats(&before)
	_, err = run.Read(&pipeline.Request{Syntaxes: item.RDFa, Reading: page.Reading{}})
	runtime.ReadMemStats(&after)
	return room - run.Page.Room(), int(after.TotalAlloc - before.TotalAlloc), err
}

func TestAwkwardShapesAreLinear(t *testing.T) {
	for name, shape := range map[string]func(n int) string{
		"a chain": func(n int) string { return island(strings.Repeat(`<span rel=p typeof=T>`, n)) },
		"incomplete triples": func(n int) string {
			return island(`<p rel=p>` + strings.Repeat(`<i typeof=T></i>`, n))
		},
		"deep islands": func(n int) string { return strings.Repeat(`<span lang=en><i typeof=x:T></i>`, n) },
		"many prefixes": func(n int) string {
			uses := numbered(n, `<i prefix="q: y:%[2]d" property=p%[1]d:a></i>`)
			return `<div typeof=x:T ` + manyPrefixes(n) + `>` + uses
		},
		"a long list": func(n int) string { return island(strings.Repeat(`<i property=p inlist>a</i>`, n)) },
		"many lists":  func(n int) string { return island(numbered(n, `<i property=p%[1]d inlist>%[2]d</i>`)) },
		"one subject": func(n int) string { return numbered(n, `<i about=#a property=x:p%[1]d>%[2]d</i>`) },
		"a deep XML literal": func(n int) string {
			return island(`<p property=p datatype=rdf:XMLLiteral>` + numbered(n, `<span xmlns:p%[1]d=x:%[2]d>`))
		},
		"a ring of patterns": func(n int) string {
			link := patternOf("%[1]d", `<i property=p>a</i>`+copyOf("%[2]d")+copyOf("0"))
			return island(copyOf("0") + numbered(n, link))
		},
		"patterns that nest items": func(n int) string {
			return island(copyOf("0") + numbered(n, patternOf("%[1]d", `<p property=p typeof=T>`+copyOf("%[2]d"))))
		},
	} {
		const small, factor = 1000, 4
		work, allocated, err := cost(t, shape(small), limit.Set{})
		moreWork, moreAllocated, laterErr := cost(t, shape(factor*small), limit.Set{})
		if err != nil || laterErr != nil {
			t.Errorf("%s: %v", name, errors.Join(err, laterErr))
		}
		if work == 0 || moreWork > work*(factor+1) || moreAllocated > allocated*2*factor {
			t.Errorf("%s: work %d then %d, memory %d then %d", name, work, moreWork, allocated, moreAllocated)
		}
	}
}

func TestProductsAreRefusedBeforeTheMemoryIsSpent(t *testing.T) {
	const size = 4 << 20
	for name, shape := range map[string]func(n int) string{
		"predicates by objects": func(n int) string {
			return island(`<p ` + manyRels(n) + `>` + strings.Repeat(`<i typeof=T></i>`, n))
		},
		"lists by members": func(n int) string {
			return island(`<p inlist ` + manyRels(n) + `>` + strings.Repeat(`<i typeof=T></i>`, n))
		},
		"copies by statements": func(n int) string {
			copies := strings.Repeat(`<p typeof=T>`+copyOf("p")+`</p>`, n)
			return island(copies + patternOf("p", strings.Repeat(`<i property=p>a</i>`, n)))
		},
		"copies by list members": func(n int) string {
			copies := strings.Repeat(`<p typeof=T>`+copyOf("p")+`</p>`, n)
			return island(copies + patternOf("p", strings.Repeat(`<i property=p inlist>a</i>`, n)))
		},
		"prefixes by XML elements": func(n int) string {
			return island(`<p property=p datatype=rdf:XMLLiteral ` + manyPrefixes(n) + `>` + strings.Repeat(`<br>`, n))
		},
		"nested XML literals": func(n int) string {
			return island(strings.Repeat(`<span property=p datatype=rdf:XMLLiteral>`, n))
		},
		"a long vocabulary by names": func(n int) string {
			return `<p typeof=T vocab=x:` + strings.Repeat("v", 8*n) + `>` + strings.Repeat(`<i property=p></i>`, n)
		},
	} {
		for _, n := range []int{2000, 8000} {
			_, allocated, err := cost(t, shape(n), limit.Set{ResultSize: size})
			if _, refused := errors.AsType[*limit.Error](err); !refused || allocated > 24*size {
				t.Errorf("%s, %d: allocated %d bytes, with the error %v", name, n, allocated, err)
			}
		}
	}
}

func TestALongChainLosesNoStatement(t *testing.T) {
	const links = 700
	text := island(strings.Repeat(`<span rel=p typeof=T>`, links))
	doc := fixture.Must(pipeline.Extract(t.Context(), &pipeline.Source{Bytes: []byte(text)},
		&pipeline.Request{Syntaxes: item.RDFa}))
	if got := len(graphOf(t, doc)); got != 2*links+1 {
		t.Errorf("got %d triples", got)
	}
}
