package decode_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/limit"
)

func TestEncodingSuite(t *testing.T) {
	// These bytes are not UTF-8, so the declaration counts, and they tell the suite's encodings apart.
	const telling = "\xA1\xB1\xFF "
	ran := 0
	for _, file := range fixture.Glob(t, "suites/html5lib/encoding", "*.dat") {
		for _, c := range strings.Split(string(fixture.Read(t, file)), "#data\n")[1:] {
			page, label, _ := strings.Cut(c, "\n#encoding\n")
			if strings.HasSuffix(page, "</script>") || strings.HasSuffix(page, "</style>") {
				continue // the standard's prescan takes text in these for a tag, and we read only elements
			}
			data := []byte(page + telling)
			text := decode.Page(data, "")
			var tree html.Tree
			fixture.Must(0, tree.Parse(text.Bytes, limit.Set{}))
			text.Redeclare(tree.DeclaredEncodings())
			want := decode.Page([]byte(telling), strings.TrimSpace(label)).Bytes
			if !bytes.HasSuffix(text.Bytes, want) {
				t.Errorf("%.200q was not read as %s", page, label)
			}
			ran++
		}
	}
	if ran < 75 {
		t.Errorf("found only %d cases", ran)
	}
}
