package list

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// describe gives each row as LINE:PATH, with =URL and @OFFSET+LENGTH where it has them.
func describe(file io.Reader, name string) string {
	var rows []string
	for row, err := range Rows(Text(file), name) {
		text := fmt.Sprintf("%d:%s", row.Line, row.Path)
		switch {
		case err != nil:
			text = "failed: " + err.Error()
		case row.Err != nil:
			text += "bad"
		case row.Title:
			text += "title"
		case row.URL != "":
			text += "=" + row.URL
		}
		if row.Length > 0 {
			text += fmt.Sprintf("@%d+%d", row.Offset, row.Length)
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, " ")
}

const index = "url,warc_filename,warc_record_offset,warc_record_length\n"

var samples = []struct{ text, want string }{
	{"", ""},
	{"a.html\nhttp://b/", "1:a.html 2:http://b/"},
	{"\uFEFF# note\r\n\r\n  a b.html \r\n\uFEFFc\r\n", "3:a b.html 4:c"},
	{"a\r\rb\r", "1:a 3:b"},
	{"http://a/#top #note\nb #1.html # note\n\"c,d.html\"", "1:http://a/#top 2:b #1.html 3:c,d.html"},
	{"http://a/?fields=id,url\nhttp://b/1,2", "1:http://a/?fields=id,url 2:http://b/1,2"},
	{"a.html\npath\nurl", "1:a.html 2:path 3:url"},
	{"caf\xE9.html\n\xFE\xFF", "1:café.html 2:þÿ"},
	{"a\nb\x00c\nhttp://d/\tTitle\ne", "1:a 2:bad 3:bad 4:e"},

	{"URL\nhttp://a/1,2\n\"http://b/\"\nurl\n", "2:=http://a/1,2 3:=http://b/"},
	{"name,url\nA,http://a/\n,,\nB,\nC", "2:=http://a/ 4: 5:"},
	{"sep=;\nMy pages;\n;\n Path ;\"Url\"\na,1.html;http://a/", "2:title 5:a,1.html=http://a/"},
	{"id\tnote\turl\n\"1\"\t\thttp://a/", "2:=http://a/"},
	{"#,url\n#1,http://a/\n# note\n# it's 5\" wide", "2:=http://a/"},
	{"# path,url\nurl,name\n#http://a/,A\nhttp://b/,B", "4:=http://b/"},
	{"name,url\n\"A,\n\n\"\"B\"\"\",http://a/\n5\" nail, \"http://b/\"", "2:=http://a/ 5:=http://b/"},
	{"name,url\n\"A,http://a/\nB,http://b/\n\"C\",http://c/", "2:bad 3:=http://b/ 4:=http://c/"},
	{"name,url\n\"A,http://a/\n\"B,http://b/\nC,http://c/", "2:bad 3:bad 4:=http://c/"},
	{"name,url\n\"\n\",http://a/", "2:=http://a/"},
	{"name,url\nA,http://a/1,2\nB,http://b/,,", "2:bad 3:=http://b/"},

	{index + "u,a.gz,0,10\nv,b.gz,5.0,7.0", "2:a.gz=u@0+10 3:b.gz=v@5+7"},
	{index + "u,a.gz,-1,10\nu,a.gz,1,0\nu,a.gz,1e3,1\nu,,1,1", "2:bad 3:bad 4:bad 5:bad"},

	{"url,warc_filename,warc_record_offset\n",
		"failed: it is an index of archives, but has no warc_record_length column"},
	{"url,URL\n", "failed: its header has two url columns"},
	{"name,link\nA,http://a/", "failed: " + errNoHeader.Error()},
	{`{"url": "http://a/"}`, "failed: " + errJSON.Error()},
	{"PK\x03\x04\x00\x00", "failed: " + errBinary.Error()},
}

func TestRows(t *testing.T) {
	for _, c := range samples {
		for _, file := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			if got := describe(file, "list"); got != c.want {
				t.Errorf("%q\ngives %s\n want %s", c.text, got, c.want)
			}
		}
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text := fixture.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("path\turl\r\né\thttp://a/\r\n"))
		if got := describe(strings.NewReader(text), "list"); got != "2:é=http://a/" {
			t.Errorf("got %s", got)
		}
	}
}

func TestACSVFileNeedsAHeaderForItsColumns(t *testing.T) {
	if got := describe(strings.NewReader("http://a/,A\n"), "pages.CSV.gz"); got != "failed: "+errNoHeader.Error() {
		t.Errorf("got %s", got)
	}
}

func TestALongLineCostsOnlyItself(t *testing.T) {
	if got := describe(strings.NewReader("a\n"+strings.Repeat("b", 3*maxRow)+"\nc"), "list"); got != "1:a 2:bad 3:c" {
		t.Errorf("got %.100s", got)
	}
}

func TestALineThatIsCutIsNotARow(t *testing.T) {
	file := io.MultiReader(strings.NewReader("a\nhttp://b/12"), iotest.ErrReader(errors.New("cut")))
	if got := describe(file, "list"); got != "1:a failed: cut" {
		t.Errorf("got %s", got)
	}
}

func TestARowComesBeforeTheNextLineIsRead(t *testing.T) {
	for _, text := range []string{"http://a/\n", "a.html\r", "name,url\nA,http://a/\n"} {
		rest := strings.NewReader("more\n")
		for range Rows(Text(io.MultiReader(strings.NewReader(text), rest)), "list") {
			break
		}
		if rest.Len() == 0 {
			t.Errorf("%q waits for more", text)
		}
	}
}

func FuzzRows(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for row, err := range Rows(strings.NewReader(text), "list") {
			if err == nil && row.Line <= last {
				t.Fatalf("line %d follows line %d", row.Line, last)
			}
			last = row.Line
		}
		// Whatever another column holds, a well-formed table gives its URLs.
		if strings.Contains(text, "\x00") || isComment(text) {
			return
		}
		var table strings.Builder
		rows := [][]string{{"name", "url"}, {text, "http://a/"}, {text, "http://b/"}}
		if err := csv.NewWriter(&table).WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		var urls string
		for row := range Rows(strings.NewReader(table.String()), "list") {
			urls += row.URL
		}
		if urls != "http://a/http://b/" {
			t.Errorf("%q gives %s", table.String(), urls)
		}
	})
}
