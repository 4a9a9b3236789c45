package scan

import (
	"bytes"
	"strings"
	"testing"
)

var itemPrefix = NewPrefix("item")

// plainTagEnd defines TagEnd, one byte at a time, for a text with room after its last tag.
func plainTagEnd(src []byte, from int, quote byte) (end int, item bool) {
	for i := from; i < len(src)-3; i++ {
		switch c, previous := src[i], src[i-1]; {
		case (c == quote) != (previous == '='), c == '=' && int8(previous) < '0':
			return 0, false
		case c == quote:
			length := bytes.IndexByte(src[i+1:], quote)
			if length < 0 {
				return 0, false
			}
			i += length + 1
		case c == '>':
			return i + 1, item
		case c|caseBit == 'i' && src[i+1]|caseBit == 't' && src[i+3]|caseBit == 'm':
			item = true
		}
	}
	return 0, false
}

func checkTagEnd(t *testing.T, src []byte, quote byte) {
	padded := append(bytes.Clone(src), strings.Repeat(" ", 2*block)...)
	versions := map[string]func([]byte, int, *Prefix, byte) (int, bool){
		"TagEnd":         TagEnd,
		"tagEndPortable": tagEndPortable,
	}
	for from := 1; from < min(len(src), 4); from++ {
		if src[from-1] == '=' && src[from] == quote {
			continue // a tag's name never ends before a quote
		}
		wantEnd, wantItem := plainTagEnd(padded, from, quote)
		for name, tagEnd := range versions {
			if end, item := tagEnd(padded, from, &itemPrefix, quote); end != wantEnd || item != wantItem {
				t.Fatalf("%s(%q, %d) = %d, %v, want %d, %v", name, padded, from, end, item, wantEnd, wantItem)
			}
			if end, item := tagEnd(src, from, &itemPrefix, quote); end != 0 && (end != wantEnd || item != wantItem) {
				t.Fatalf("%s(%q, %d) = %d, %v, want 0 or %d, %v", name, src, from, end, item, wantEnd, wantItem)
			}
		}
	}
}

func TestTagEnd(t *testing.T) {
	for _, c := range []struct {
		tag           string
		regular, item bool
	}{
		{`<a href="x>y" hidden>`, true, false},
		{`<a title="itemprop">`, true, false},
		{`<a class="` + strings.Repeat("x", 200) + `" ITEMSCOPE/>`, true, true},
		{`<a href='x'>`, false, false},
		{`<a href=x>`, false, false},
		{`<a ="x>">`, false, false},
	} {
		want := 0
		if c.regular {
			want = len(c.tag)
		}
		src := []byte(c.tag + strings.Repeat(" ", 70))
		if _, marked := TagEnd(src, 2, new(Prefix), '"'); marked {
			t.Errorf("the zero prefix is in %s", c.tag)
		}
		if end, item := TagEnd(src, 2, &itemPrefix, '"'); end != want || item != c.item {
			t.Errorf("TagEnd(%s) = %d, %v, want %d, %v", c.tag, end, item, want, c.item)
		}
	}
}
