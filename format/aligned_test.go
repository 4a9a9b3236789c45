package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
)

func namedItems(names ...string) (page string) {
	for _, name := range names {
		page += `<p itemscope><b itemprop=name>` + name + `</b><b itemprop=end>|</b></p>`
	}
	return page
}

func TestTableLinesUpAtAnyWidth(t *testing.T) {
	joined := strings.Repeat("e\u0301👩\u200D🔬", 30)
	doc := extract(namedItems("a", strings.Repeat("日本語", 30), joined, "&#27;[2J\n&#x202E;"))
	for width := 20; width < 130; width++ {
		options := fields("name", "end")
		options.Width = width
		out := fixture.Must(write(format.Table, options, doc))
		if _, err := readBack(format.Table, out); err != nil || strings.Contains(out, "\u202E") {
			t.Fatalf("%v: %q", err, out)
		}
		ends := map[int]int{}
		for line := range strings.Lines(out) {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
			if strings.HasSuffix(line, "|\n") {
				ends[uniseg.StringWidth(line)]++
			}
		}
		if len(ends) > 1 || len(ends) == 0 && !strings.Contains(out, "No room for") {
			t.Fatalf("at %d:\n%s", width, out)
		}
	}
}

func TestTableNamesWhatItLeavesOut(t *testing.T) {
	got := writeTable(format.Table, format.Options{Width: 48})
	if !strings.Contains(got, "  =Lamp   89.5\n") || !strings.Contains(got, "No room for reviews, mild, colors.") {
		t.Errorf("got\n%s", got)
	}
}

func TestLoneRowStandsUpright(t *testing.T) {
	options := format.Options{Table: everyType, Width: 24}
	got := fixture.Must(write(format.Table, options, extractTable(lamp, "https://h.example/1")))
	want := "page     http….example/1\nname     =Lamp\nprice    89.5\n" +
		"reviews  12\nmild     false\ncolors   red; blue\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTableStreams(t *testing.T) {
	var out strings.Builder
	w := format.Table.NewWriter(&out, fields("name"))
	for i := range 200 {
		fixture.Must(0, w.Write(extract(namedItems(fmt.Sprint(i%10)))))
		if lines := strings.Count(out.String(), "\n"); i >= 50 && lines != i+2 {
			t.Fatalf("%d pages have given %d lines", i+1, lines)
		}
	}
}
