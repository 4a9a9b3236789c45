package options

import (
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

func TestRowsAreSound(t *testing.T) {
	for _, command := range []Command{ExtractCommand, LintCommand, BatchCommand, ServeCommand} {
		table := For(command, CommandLine)
		table.Defaults() // panics at a default that its own row refuses
		taken := map[string]bool{"help": true, "h": true, "version": true}
		for _, o := range table {
			if taken[o.Name] || o.Short != "" && taken[o.Short] {
				t.Errorf("%s: its name or letter is taken", o.Name)
			}
			taken[o.Name] = true
			taken[o.Short] = true
			switch forClients := o.Callers&Service != 0; {
			case !strings.HasSuffix(o.Help, ".") || o.Operand() == "" && o.Value.Kind != Switch:
				t.Errorf("%s: it lacks a sentence of help or a placeholder", o.Name)
			case forClients && o.Value.Kind == Path && o.BuiltIn == nil:
				t.Errorf("%s: a client of the service could name a file", o.Name)
			case forClients && command == BatchCommand && o.Record == Never:
				t.Errorf("%s: it changes a result, but a batch does not record it", o.Name)
			case o.Record != Never && o.Value.Get == nil:
				t.Errorf("%s: it is recorded, but has no Get", o.Name)
			}
			for _, choice := range o.Choices {
				if err := o.Set(table.Defaults(), choice); err != nil {
					t.Errorf("%s: it refuses its own choice: %v", o.Name, err)
				}
			}
		}
	}
}

func TestDefaultLimitsAreTheLibrarys(t *testing.T) {
	for command, want := range map[Command]limit.Set{ExtractCommand: {}, ServeCommand: ServiceLimits()} {
		got := For(command, CommandLine).Defaults().Limits
		for kind := limit.PageSize; kind <= limit.ResultSize; kind++ {
			if got.Max(kind) != want.Max(kind) {
				t.Errorf("the %v limit is %d, want %d", kind, got.Max(kind), want.Max(kind))
			}
		}
	}
}

// The records are those that the first release wrote for the same options.
func TestRecordKeepsVersion1(t *testing.T) {
	registry := filepath.Join(t.TempDir(), "registry.json")
	fixture.Must(0, os.WriteFile(registry, []byte("{}\n"), 0o644))
	for given, want := range map[string]map[string]string{
		"": {"format": "jsonl"},
		"syntax=microdata&loops=prune&max-page-size=64MiB&compress=none&tidy=false&jobs=3&retries=9": {
			"format": "jsonl",
		},
		"strict&format=nquads":        {"format": "nquads", "strict": "true"},
		"syntax=microdata&type=Thing": {"format": "jsonl", "type": "Thing"},
		"format=csv&compress=zstd&syntax=meta,+jsonld&type=Product,+Offer&fields=name,url&loops=keep&mapping=ordered" +
			"&indent&max-page-size=1MiB&max-nodes=5k&max-depth=70&max-item-depth=9&max-values=1000" +
			"&max-result-size=2MB&registry=" + url.QueryEscape(registry): {
			"format": "csv", "compress": "zstd", "syntax": "jsonld,meta", "type": "Product,Offer", "fields": "name,url",
			"tidy": "true", "loops": "keep", "mapping": "ordered", "indent": "true",
			"max-page-size": "1048576", "max-nodes": "5000", "max-depth": "70", "max-item-depth": "9",
			"max-values": "1000", "max-result-size": "2000000",
			"registry": "sha256:ca3d163bab055381827226140568f3bef7eaac187cebd76878e0b63e9e442356",
		},
	} {
		v := fixture.Must(For(BatchCommand, CommandLine).FromQuery(fixture.Must(url.ParseQuery(given))))
		if got := v.Record(); !maps.Equal(got, want) {
			t.Errorf("%s is recorded as %v", given, got)
		}
	}
}

func fromJSON(table Table, text string) (*Values, error) {
	var object map[string]any
	fixture.Must(0, json.Unmarshal([]byte(text), &object))
	return table.FromJSON(object)
}

func TestJSONGivesWhatTextGives(t *testing.T) {
	table := For(ExtractCommand, CommandLine)
	got := fixture.Must(fromJSON(table, `{"tidy": true, "strict": false, "base": null, "syntax": ["jsonld", "meta"],
		"type": "Product, Offer", "fields": ["name", "<https://h.example/a,b>"], "max-nodes": 5000000,
		"max-page-size": "1MiB", "timeout": 1.5, "retries": 0, "header": ["A: b, c"]}`))
	const query = "tidy&syntax=jsonld&syntax=meta&type=Product&type=Offer&fields=name,<https://h.example/a,b>" +
		"&max-nodes=5M&max-page-size=1048576&timeout=1500ms&retries=0&header=A:+b,+c"
	want := fixture.Must(table.FromQuery(fixture.Must(url.ParseQuery(query))))
	if !reflect.DeepEqual(got, want) || len(got.Extraction.Fields) != 2 ||
		got.Network.Timeout != 1500*time.Millisecond {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestWrongValuesNameTheirOption(t *testing.T) {
	for given, want := range map[string]string{
		`{"tidy": "false"}`:     "tidy: the value must be true or false",
		`{"base": 3}`:           "base: the value must be a string",
		`{"base": "/relative"}`: "not an absolute URL",
		`{"type": ["a", 1]}`:    "type: the value must be a list of strings",
		`{"format": ["json"]}`:  "format: the value must be a string",
		`{"format": "turtel"}`:  `did you mean "turtle"?`,
		`{"loops": "x"}`:        "use one of prune, keep, reject",
		`{"max-nodes": 0}`:      "above 0",
		`{"max-nodes": -1}`:     "not an amount",
		`{"max-nodes": true}`:   "max-nodes: the value must be an amount",
		`{"fromat": "json"}`:    `did you mean "format"?`,
		`{"output": "a.json"}`:  `unknown parameter "output"`,
	} {
		if _, err := fromJSON(For(ExtractCommand, Python), given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", given, err)
		}
	}
}

func TestSplitList(t *testing.T) {
	for text, want := range map[string][]string{
		"":            nil,
		" a , b,,":    {"a", "b"},
		"a.<b,c>.d,e": {"a.<b,c>.d", "e"},
		"a,<b,c":      {"a", "<b,c"},
		"é,\xff":      {"é", "\xff"},
	} {
		if got := splitList(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
