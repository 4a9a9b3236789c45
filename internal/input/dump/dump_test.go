package dump

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParse(t *testing.T) {
	for object, want := range map[string]string{
		`{"url":" u ","html":"<p>\"\u00e9\ud83d\ude00\ud83d\n"}`:            "u <p>\"é😀\uFFFD\n",
		"\uFEFF{\"a\":{\"html\":\"x\"}, \"HTML\" : \"y\",\"url\":null}\r\n": " y",
		`{"html":""}`:               " ",
		`{"url":"u","html":null}`:   `it has no "html" string`,
		`{"html":"a","html":"b"}`:   `it has "html" twice`,
		`{"url":1,"html":"a"}`:      `its "url" is not a string`,
		`["html"]`:                  `not a JSON object with "url" and "html"`,
		`{"html":"a`:                `not valid JSON: it ends inside the "html" string`,
		`{"html":"\x"}`:             `not valid JSON: "\\x\"}" is no escape`,
		`{"html":"a{"html":"b"}`:    "not valid JSON: invalid character 'h' after object key:value pair",
		`{"html":"a"}{"html":"b"}`:  "not valid JSON: invalid character '{' after top-level value",
		"{\"html\":\"caf\xE9 au\"}": "not valid JSON: it is not UTF-8",
	} {
		var page bytes.Buffer
		address, err := Parse(&page, []byte(object))
		got := address + " " + page.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", object, got, want)
		}
	}
}

// agree holds the quick ways to the standard library's, for the text of a string.
func agree(t *testing.T, quoted string) {
	t.Helper()
	object := []byte(`{"html":"` + quoted + `"}`)
	var page bytes.Buffer
	_, err := Parse(&page, object)
	var want string
	wantErr := json.Unmarshal([]byte(`"`+quoted+`"`), &want)
	switch lenient := strings.ContainsFunc(quoted, func(c rune) bool { return c < ' ' || c == '"' }); {
	case !utf8.ValidString(quoted), wantErr != nil && !lenient:
		if err == nil {
			t.Fatalf("%q passes", quoted)
		}
	case wantErr == nil:
		if err != nil || page.String() != want {
			t.Fatalf("%q: got %q and %v, want %q", quoted, &page, err, want)
		}
		start := make([]byte, len(quoted))
		if _, written := copyWords(start, []byte(quoted)); !strings.HasPrefix(want, string(start[:written])) {
			t.Fatalf("%q: by words, it starts %q", quoted, start[:written])
		}
	}
}

func TestRandomStrings(t *testing.T) {
	pieces := []string{
		"a", "some more text ", "é", "😀", `\"`, `\\`, `\/`, `\n`, `\u003c`, `\u003E`, `\u007f`, `\u0080`, `\u0022`,
		`\u005c`, `\u65e5`, `\ud83d`, `\ude00`, strings.Repeat("日", 700),
	}
	faults := []string{"", "", "", `\`, `\u00g0`, `\u003g`, `\u00/0`, `\a`, "\xFF"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 2 {
			for range random.IntN(20) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			text.WriteString(faults[random.IntN(len(faults))])
		}
		agree(t, text.String())
	}
}

// Long stretches of the common escapes are undone a block at a time, so every alignment of them is tried.
func TestCommonEscapes(t *testing.T) {
	common := []string{"a", "nrt/", "é", "text with no escape in it ", `\"`, `\\`, `\\\\`, `\/`, `\n`, `\r`, `\t`}
	random := rand.New(rand.NewPCG(3, 4))
	for _, rare := range []string{"", `\u003c`, `\u65e5`, `\b`, `\f`, `\a`, `\é`} {
		for range 500 {
			var text strings.Builder
			for range 2 {
				for range random.IntN(200) {
					text.WriteString(common[random.IntN(len(common))])
				}
				text.WriteString(rare)
			}
			agree(t, text.String())
		}
	}
}

// FuzzParse checks that the quick JSON string decoder equals the standard library's.
func FuzzParse(f *testing.F) {
	f.Add(strings.Repeat(`<p class=\"a\">\u003c\ud83d\ude00é\n`, 4))
	f.Add(strings.Repeat(`<a href=\"\/\">\\\"\n\t`, 16))
	f.Add(`{"a":[1],"html":"x","url":"u"}`)
	f.Fuzz(func(t *testing.T, text string) {
		agree(t, text)
		_, _ = Parse(new(bytes.Buffer), []byte(text)) // it must only not panic
	})
}
