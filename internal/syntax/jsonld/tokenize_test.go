package jsonld

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

// FuzzTokenize checks that the tokenizer accepts what jsontext does, with the same values.
func FuzzTokenize(f *testing.F) {
	for _, text := range []string{
		` {"a" : [1, -0.5e+3, true, false, null, {}, []], "b\u00e9\ud83d\ude00\ud83d": "a long string\/\n\"."} `,
		`{}{} 1"a"`, `[1,]`, `{"a":1,}`, `{"a"}`, `{1:2}`, `[01]`, `01`, `[1.]`, `[-]`, `[1e]`, `[tru]`, `["\x41"]`,
		"[\"a\tb\"]", `["\u12"]`, `["a`, `[}`, `{"a":`, `]`, ``,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var d document
		_, reason := whyNotJSON(text)
		if d.parse(text, 1<<30) != (reason == "") {
			t.Fatalf("the decoder disagrees: %q", reason)
		}
		if !json.Valid(text) {
			return
		}
		if got := d.appendJSON(nil, 1); !reflect.DeepEqual(decoded(t, got), decoded(t, text)) {
			t.Errorf("got %s", got)
		}
	})
}

func TestDepthLimitIsTheDecoders(t *testing.T) {
	for _, depth := range []int{maxDepth, maxDepth + 1} {
		text := []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		_, reason := whyNotJSON(text)
		if accepted := new(document).parse(text, 1<<30); accepted != (reason == "") || accepted != (depth == maxDepth) {
			t.Errorf("depth %d: accepted is %v, and the decoder says %q", depth, accepted, reason)
		}
	}
}

func decoded(t *testing.T, text []byte) (v any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}
