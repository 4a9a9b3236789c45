package jsonld_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

func TestFloodsAreRefusedBeforeTheMemoryIsSpent(t *testing.T) {
	const size = 1 << 20 // of each page, and of the limit
	flood := func(unit string) string { return strings.Repeat(unit, size/len(unit)) }
	var keys strings.Builder
	for i := range size / 100 {
		fmt.Fprintf(&keys, `"k%d":1,`, i)
	}
	for name, block := range map[string]string{
		"numbers":         `{"a":[` + flood("0,") + `0]}`,
		"raw tabs":        `{"a":"` + flood("\t") + `"}`,
		"trailing commas": `{"a":[` + flood("[0,],") + `0]}`,
		"entities":        flood("&quot;"),
		"items":           `[` + strings.Repeat(`{"a":1},`, size/110) + `0]`,
		"keys":            `{` + keys.String() + `"a":1}`,
		"full processor":  `{"@context":{"a":{"@id":"x:a"}},"a":[` + strings.Repeat("0,", size/200) + `0]}`,
	} {
		page := []byte(script(block))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := itemgraph.Extract(page, itemgraph.Options{Syntax: item.JSONLD, Limits: limit.Set{ResultSize: size}})
		runtime.ReadMemStats(&after)
		if _, refused := errors.AsType[*limit.Error](err); !refused {
			t.Errorf("%s: got %v", name, err)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 4*size {
			t.Errorf("%s: allocated %d bytes", name, spent)
		}
	}
}
