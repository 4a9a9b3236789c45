package jsonld

import (
	"slices"
	"strings"
	"testing"
)

// mend returns the JSON that a repairer makes of a text, and the causes of its faults.
func mend(text string) (json string, causes []string) {
	var doc document
	for _, f := range repair(&doc, []byte(text)) {
		causes = append(causes, string(f.cause))
	}
	json = string(doc.appendJSON(nil, none))
	slices.Sort(causes)
	return json[1 : len(json)-1], slices.Compact(causes)
}

const lost = "unreadable-member"

type repairCase struct{ text, want, causes string }

func checkRepairs(t *testing.T, cases []repairCase) {
	t.Helper()
	for _, c := range cases {
		got, causes := mend(c.text)
		if got != c.want || strings.Join(causes, " ") != c.causes {
			t.Errorf("%s\n got %s %v\nwant %s [%s]", c.text, got, causes, c.want, c.causes)
		}
	}
}

func TestUnescapedQuotesStayInTheirString(t *testing.T) {
	for _, text := range []string{
		`Our "floating" shelf.`, `12" lamp`, `a 12"`, `"Dune"`, `"Dune" is long`, `He said "yes", then left`,
		`"a", "b" and "c"`, `12", 14" or 16" wide`, `Review of "Dune": a saga`, `Films: "Up", "Dune": a saga`,
		`cut "in the mid...`, `see ["a"], and more`, `Use "{name}" here`, `他说"你好"。`, `1½" thick`,
		`<a href="//h.example/a" style="margin:0;padding:0" title="">x</a>`, `<p style="font-family:'Arial'">x</p>`,
		`He said "yes", note: it works`, `{"a":"b","c":["d"]}`, `<i data-x="{"a":"b","c":1}">x</i>`, `["a","b"]`,
		"one \"a\",\ntwo \"b\"\n\"c\" three", `features 'Jewels", a light`, `rated "A" + more`,
	} {
		want := `{"a":"` + strings.NewReplacer(`"`, `\"`, "\n", `\n`).Replace(text) + `"`
		for _, rest := range []string{`}`, `,"b":"c"}`, ",\n \"b\": 1\n}"} {
			got, _ := mend(`{"a":"` + text + `"` + rest)
			if got != want+strings.Join(strings.Fields(rest), "") {
				t.Errorf("%s before %s gives %s", text, rest, got)
			}
		}
	}
}

func TestQuotes(t *testing.T) {
	checkRepairs(t, []repairCase{
		{`["a 9" pan", "say "hi"", "Mix "a", then b", "12"", "x"]`,
			`["a 9\" pan","say \"hi\"","Mix \"a\", then b","12\"","x"]`, "unescaped-quote"},
		{`{'a': 'it's "so"', 'b': ['the cats' toys', 'x\'y']}`,
			`{"a":"it's \"so\"","b":["the cats' toys","x'y"]}`, "escape other-quotes unescaped-quote"},
		{`{“a”: “b”, „c“: “d"}`, `{"a":"b","c":"d"}`, "other-quotes"},
		{`{"a":[&quot;x &amp; y&quot;, &#39;z&#39;],"b":"&amp;"}`, `{"a":["x & y","z"],"b":"&amp;"}`, "entities"},
		{`{"@type":"T",name:"x", @id: 'y'}`, `{"@type":"T","name":"x","@id":"y"}`, "other-quotes unquoted-key"},
	})
}

func TestTwoReadingsCostOneMember(t *testing.T) {
	for _, member := range []string{
		`"x":"no closing quote`, `"x":no opening quote"`, `"x":"u","v"`, `"x":"u" + v + "w"`, `"x":"u", y":"v"`,
		`"x":"said "u", "v": "w" more"`, `"x":"C:\docs\new"`, `"x":productName`, `"x":{{ price }}`, `"x":$12`,
		`"x":1, 299`, `"x":1 299`, `"x":12, March 2020`, `"x":4/5`, `"x":new Date(2020,1,2)`, `"x":c ? "u" : "v"`,
		`"x":<?php echo $x; ?>`, `"x":https://h.example/a,b`, `"x":["u, "v"]`, `"x":["a "b", "c" d"]`,
		`"x":[object Object]`, `{% if x %}`, `{"x":1}`, `"x":function(){ return {"u":1}; }`,
	} {
		got, causes := mend(`{"a":1,` + "\n" + member + `,"b":"c"}`)
		if got != `{"a":1,"b":"c"}` || !slices.Contains(causes, lost) {
			t.Errorf("%s gives %s %v", member, got, causes)
		}
	}
}

func TestCommas(t *testing.T) {
	checkRepairs(t, []repairCase{
		{`{"a":"b" "c":1 "d":[]"e":"f""g":true}`, `{"a":"b","c":1,"d":[],"e":"f","g":true}`, "missing-comma"},
		{"[\"a\"\n\"b\" \"c\"\"d\",1\n2,{}{}]", `["a","b","c","d",1,2,{},{}]`, "missing-comma"},
		{`{,"a":["b,]",,"c",],}`, `{"a":["b,]","c"]}`, "stray-comma"},
		{`{"a":"b";"c":"d";};`, `{"a":"b","c":"d"}`, "semicolon"},
	})
}

func TestWords(t *testing.T) {
	checkRepairs(t, []repairCase{
		{`{"a":036,"b":19,99,"c":1.299,00, "d":.5,"e":5.,"f":+1,"g":[01,2,3]}`,
			`{"a":"036","b":"19,99","c":"1.299,00","d":".5","e":"5.","f":"+1","g":["01",2,3]}`, "number"},
		{`{"a":True,"b":FALSE,"c":None,"d":undefined,"e":NaN}`,
			`{"a":true,"b":false,"c":null,"d":null,"e":null}`, "foreign-literal"},
		{`{"a":2020-01-02T10:00:00+01:00,"b":https://h.example/a?b=c}`,
			`{"a":"2020-01-02T10:00:00+01:00","b":"https://h.example/a?b=c"}`, "unquoted-text"},
		{"{\"a\": ,\"b\":\n\"c\":1,\"d\":}", `{"a":null,"b":null,"c":1,"d":null}`, "missing-value"},
		{`[1,oops,2]`, `[1,2]`, lost},
	})
}

func TestEscapes(t *testing.T) {
	checkRepairs(t, []repairCase{
		{`["\x27\xe9\xc3\xa9 \u{1F600}\U0001F600\ud83d\ude00 \'\&\$"]`, `["'éé 😀😀😀 '&$"]`, "escape"},
		{`["AC\DC \(x\) \xZZ \u12"]`, `["AC\\DC \\(x\\) \\xZZ \\u12"]`, "escape"},
		{"[\"a\\\nb\"]", `["ab"]`, "escape"},
		{"[\"a\r\n\tb\x00\"]", "[\"a\\n\\tb\uFFFD\"]", "control-character"},
	})
}

func TestBrackets(t *testing.T) {
	const stray, missing = "stray-bracket", "missing-bracket"
	checkRepairs(t, []repairCase{
		{"{\"a\":\"b\"}\n]}", `{"a":"b"}`, stray},
		{`{"a":"b"],"c":[{"d":1}},2]}`, `{"a":"b","c":[{"d":1},2]}`, stray},
		{`{"a":{"b":1}},"c":2}`, `{"a":{"b":1},"c":2}`, stray + " stray-comma"},
		{`{"a":{"b":["c"},"d":1}}`, `{"a":{"b":["c"],"d":1}}`, stray},
		{`{"a":{"b":[{"c":1]},"d":1}}`, `{"a":{"b":[{"c":1}],"d":1}}`, stray},
		{`{"a":{{"b":1},{"b":2}},"c":["d":1]}`, `{"a":[{"b":1},{"b":2}],"c":{"d":1}}`, stray},
		{"{\n \"a\":{\n  \"b\":1},\n  \"c\":2\n },\n \"d\":3\n}", `{"a":{"b":1,"c":2},"d":3}`, stray},
		{`{"a":{"b":[1,"c"`, `{"a":{"b":[1,"c"]}}`, missing},
		{`{"a":["b","c","d":1}`, `{"a":["b","c"],"d":1}`, missing},
		{`{"a":[{"b":"c",{"b":2],"d":1}`, `{"a":[{"b":"c"},{"b":2}],"d":1}`, missing},
		{"{\n \"a\":{\n  \"b\":1,\n \"c\":2\n}", `{"a":{"b":1},"c":2}`, missing},
		{`{"a":{"b":1,"b":2}`, `{"a":{"b":1},"b":2}`, missing},
		{`"@context":"a","b":1}`, `{"@context":"a","b":1}`, missing},
		{`{"a":1,"b":"cut in the mi`, `{"a":1}`, missing + " " + lost},
		{`{"a":1,"b":12`, `{"a":1}`, missing + " " + lost},
		{`{"a":1,"b":{"c":"d},"e":2}`, `{"a":1}`, lost},
	})
}

func TestWhatStandsAroundValues(t *testing.T) {
	checkRepairs(t, []repairCase{
		{"// <![CDATA[{\"a\":\"b\" // c\n,/* d */\"e\":1<!-- f -->}//]]>", `{"a":"b","e":1}`, "comment wrapper"},
		{"\uFEFF{\u00A0\"a\":\u200B1&nbsp;}", `{"a":1}`, "invisible-character"},
		{"{\"a\":1 // b\r\"c\":[\"d\"\r\"e\"]}", `{"a":1,"c":["d","e"]}`, "comment missing-comma"},
		{`var data = {"@type":"a"}<br class="b">`, `{"@type":"a"}`, "stray-text"},
		{"{\"a\":\"b\",\n<b>Warning</b> in line 3\n\"c\":1}", `{"a":"b","c":1}`, lost},
	})
}

func TestLookaheadIsBounded(t *testing.T) {
	for _, unit := range []string{`"/*`, `"]`, `" ,`, `",'`, `a,`, `"{`, `,&quot;`} {
		text := []byte(`{"a":["` + strings.Repeat(unit, 200_000))
		r := readLoosely(new(document), text, tally{})
		if overdraft := -r.fuel; overdraft > len(text) {
			t.Errorf("%s: looked at %d bytes after the fuel was gone", unit, overdraft)
		}
	}
}
