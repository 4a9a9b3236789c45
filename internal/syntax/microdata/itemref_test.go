package microdata_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A naive model of itemref: the rules as they are stated, with no care for time.

type element struct {
	id             int
	isItem, isProp bool
	refs           []int
	children       []*element
}

type model struct{ all []*element }

func randomModel(random *rand.Rand) (m model, page string) {
	n := 1 + random.IntN(12)
	var out strings.Builder
	var open []*element
	for i := range n {
		for len(open) > 0 && random.IntN(2) == 0 {
			open = open[:len(open)-1]
			out.WriteString("</div>")
		}
		e := &element{id: i, isItem: random.IntN(3) > 0, isProp: random.IntN(4) > 0}
		if random.IntN(8) == 0 {
			e.id = random.IntN(n) // only the first with an id counts
		}
		if len(open) > 0 {
			open[len(open)-1].children = append(open[len(open)-1].children, e)
		}
		m.all = append(m.all, e)
		open = append(open, e)
		fmt.Fprintf(&out, `<div id=e%d content=%d itemtype=%[2]d itemref="`, e.id, i)
		for range random.IntN(4) {
			e.refs = append(e.refs, random.IntN(n+1))
			fmt.Fprintf(&out, "e%d ", e.refs[len(e.refs)-1])
		}
		out.WriteString(`"`)
		if e.isItem {
			out.WriteString(" itemscope")
		}
		if e.isProp {
			out.WriteString(" itemprop=p")
		}
		out.WriteString(">")
	}
	return m, out.String()
}

func (m model) properties(root *element) []*element {
	seen := map[*element]bool{root: true}
	pending := slices.Clone(root.children)
	for _, id := range root.refs {
		if i := slices.IndexFunc(m.all, func(e *element) bool { return e.id == id }); i >= 0 {
			pending = append(pending, m.all[i])
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if e := pending[0]; !seen[e] {
			seen[e] = true
			if !e.isItem {
				pending = append(pending, e.children...)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(m.all), func(e *element) bool { return !seen[e] || !e.isProp || e == root })
}

func (m model) reaches(from, to *element, seen map[*element]bool) bool {
	if from == to {
		return true
	} else if seen[from] || !from.isItem {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(m.properties(from), func(next *element) bool { return m.reaches(next, to, seen) })
}

func (m model) together(a, b *element) bool {
	return m.reaches(a, b, map[*element]bool{}) && m.reaches(b, a, map[*element]bool{})
}

// describe lists the top-level items, each reached item's values, and the sizes of the loops.
func (m model) describe(keep bool) (top []string, values map[string][]string, loops []int) {
	name := func(e *element) string { return fmt.Sprint(slices.Index(m.all, e)) }
	values = map[string][]string{}
	var visit func(*element)
	visit = func(e *element) {
		if _, seen := values[name(e)]; seen || !e.isItem {
			return
		}
		values[name(e)] = nil
		for _, p := range m.properties(e) {
			if keep || !m.together(e, p) {
				values[name(e)] = append(values[name(e)], name(p))
				visit(p)
			}
		}
	}
	for _, e := range m.all {
		enters := func(o *element) bool { return m.reaches(o, e, map[*element]bool{}) && !m.together(o, e) }
		entered := slices.ContainsFunc(m.all, enters)
		if e.isItem && !entered {
			top = append(top, name(e))
			visit(e)
		}
		loop := slices.DeleteFunc(slices.Clone(m.all), func(o *element) bool { return !m.together(o, e) })
		if len(loop) > 1 && loop[0] == e {
			loops = append(loops, len(loop))
		}
	}
	return top, values, loops
}

func describe(doc *item.Document) (top []string, values map[string][]string, loops []int) {
	values = map[string][]string{}
	for _, it := range doc.Items {
		top = append(top, it.Types[0])
	}
	for it := range doc.All() {
		values[it.Types[0]] = nil
		for _, v := range it.Values("p") {
			if v.Item != nil {
				v.Text = v.Item.Types[0]
			}
			values[it.Types[0]] = append(values[it.Types[0]], v.Text)
		}
	}
	for _, loop := range doc.Loops {
		loops = append(loops, loop.Items)
	}
	return top, values, loops
}

func TestItemrefAgainstNaiveModel(t *testing.T) {
	random := rand.New(rand.NewPCG(2010, 2))
	withLoops := 0
	for range 3000 {
		m, page := randomModel(random)
		for _, policy := range []itemgraph.LoopPolicy{itemgraph.Prune, itemgraph.Keep} {
			doc := pagetest.Extract(t, page, itemgraph.Options{Loops: policy})
			if got, want := fmt.Sprint(describe(doc)), fmt.Sprint(m.describe(policy == itemgraph.Keep)); got != want {
				t.Fatalf("%v of %s\ngot  %s\nwant %s", policy, page, got, want)
			}
			withLoops += min(len(doc.Loops), 1)
		}
	}
	if withLoops < 1000 {
		t.Errorf("only %d runs met a loop", withLoops)
	}
}

func TestLoopListsOnlySoManyEdges(t *testing.T) {
	page := `<div id=all>` + strings.Repeat(`<p itemprop=peer itemscope itemref=all></p>`, 50)
	doc := pagetest.Extract(t, page, itemgraph.Options{})
	loop := doc.Loops[0]
	isCutShort := len(loop.Edges) == item.MaxLoopEdges && loop.More
	if len(doc.Loops) != 1 || loop.Items != 50 || !isCutShort || len(doc.Diagnostics) != 1 {
		t.Errorf("got %d loops, the first of %d items and %d edges", len(doc.Loops), loop.Items, len(loop.Edges))
	}
}

func TestDistinctTokensAreCountedAsTheyAreMade(t *testing.T) {
	var tokens strings.Builder
	for i := range 100_000 {
		fmt.Fprint(&tokens, i, " ")
	}
	options := itemgraph.Options{Limits: limit.Set{ResultSize: 4 << 20}}
	for _, page := range []string{`<p itemscope itemtype="%s">`, `<p itemscope><b itemprop="%s">`} {
		_, err := itemgraph.Extract(fmt.Appendf(nil, page, &tokens), options)
		if _, refused := errors.AsType[*limit.Error](err); !refused {
			t.Errorf("%s gives %v", page, err)
		}
	}
}
