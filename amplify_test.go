package itemgraph_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// On these pages the work is quadratic while the output stays small, so the
// limit has to count the work itself.
func TestWorkThatWritesLittleIsLimited(t *testing.T) {
	numbered := func(n int, pattern string) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, pattern, i)
		}
		return b.String()
	}
	owners := func(n int, itemType string) string {
		return strings.Repeat(`<p itemscope itemref=shared itemtype="`+itemType+`"></p>`, n)
	}
	wideItem := func(n int, name string) string {
		return "<div id=shared itemscope itemprop=" + name + ">" + numbered(n, "<b itemprop=p%d>x</b>")
	}
	field, err := query.ParseField("author.knows")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		page   func(n int) string
		format *format.Format
	}{
		"cards with a shared part": {func(n int) string {
			return owners(n, "http://microformats.org/profile/hcard") + wideItem(n, "n")
		}, format.VCard},
		"a long shared name": {func(n int) string {
			return owners(n, "") + "<b id=shared itemprop=" + strings.Repeat("x", 10*n) + ">x"
		}, format.CSV},
		"a long user name": {func(n int) string {
			return `<p itemscope><a itemprop=url href="ht` + "\t" + `tp:` + strings.Repeat("a@", 5*n) + `host">`
		}, format.CSV},
		"a long host in the base": {func(n int) string {
			return `<base href="//` + strings.Repeat("A.", 5*n) + `host"><p itemscope>`
		}, format.CSV},
		"sources that search their picture": {func(n int) string {
			return "<div itemscope><picture>" + strings.Repeat("<source itemprop=image>", n)
		}, format.CSV},
		"a scoped context": {func(n int) string {
			return `<script type="application/ld+json">{"@context":{"a":{"@id":"x:a","@context":{` +
				numbered(n/10, `"t%d":"x:t",`) + `"b":"x:b"}}},"a":[` +
				strings.Repeat(`{"a":1},`, n/10) + `1]}</script>`
		}, format.CSV},
	} {
		run := func(n int) error {
			limits := limit.Set{ResultSize: 4 << 20}
			reading := itemgraph.Options{Syntax: item.AllSyntaxes, Tidy: true, Limits: limits}
			doc, err := itemgraph.Extract([]byte(c.page(n)), reading)
			if err != nil {
				return err
			}
			options := format.Options{Limits: limits}
			if c.format == format.CSV {
				options.Fields = []query.Field{field}
			}
			return c.format.Write(io.Discard, doc, options)
		}
		if err := run(50); err != nil {
			t.Errorf("%s, small: %v", name, err)
		}
		if e, ok := errors.AsType[*limit.Error](run(1000)); !ok || e.Kind != limit.ResultSize {
			t.Errorf("%s, large: got %v, want the result size limit", name, e)
		}
	}
}
