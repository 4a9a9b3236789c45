package list

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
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
		case row.Comment:
			text += "comment"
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
	{"# path,url\nurl,name\n#http://a/,A\nhttp://b/,B", "3:comment 4:=http://b/"},
	{"name,url\n\"A,\n\n\"\"B\"\"\",http://a/\n5\" nail, \"http://b/\"", "2:=http://a/ 5:=http://b/"},
	{"name,url\n\"A,http://a/\nB,http://b/\n\"C\",http://c/", "2:bad 3:=http://b/ 4:=http://c/"},
	{"name,url\n\"A,http://a/\n\"B,http://b/\nC,http://c/", "2:bad 3:bad 4:=http://c/"},
	{"name,url\n\"\n\",http://a/", "2:=http://a/"},
	{"name,url\nA,http://a/1,2\nB,http://b/,,", "2:bad 3:=http://b/"},

	{"http://a/;;\nhttp://b/;;\nc.html,", "1:http://a/ 2:http://b/ 3:c.html"},
	{"http://a/,Lamp\nhttp://b/,\nhttp://c/,7", "1:http://a/ 2:http://b/ 3:http://c/"},
	{"http://a/;\nhttp://b/?x=1;brass lamp", "1:http://a/ 2:http://b/?x=1"},
	{"\"http://a/1,2\",\"A\nB\"\nhttp://b/,Desk\nhttp://c/1,2,Chair", "1:http://a/1,2 3:http://b/ 4:bad"},
	{"\"http://a/1,2\",\"A\"\nhttp://b/,Desk", "1:http://a/1,2 2:http://b/"},
	{"http://a/\tLamp\t5", "1:http://a/"},
	{"http://a/\nhttp://b/,Lamp\nhttp://c/,brass lamp", "1:http://a/ 2:bad 3:bad"},
	{"http://a/Washington,_D.C.\nhttp://b/7,11,Title.html", "1:http://a/Washington,_D.C. 2:http://b/7,11,Title.html"},
	{"http://a/1,2\nhttp://b/", "1:http://a/1,2 2:http://b/"},
	{"http://a/?ids=1,2\nhttp://b/?ids=3,4", "1:http://a/?ids=1,2 2:http://b/?ids=3,4"},
	{"http://a/?id=4,Lamp\nhttp://b/?id=5,Mug", "failed: " + errNoHeader.Error()},
	{"http://a/,Lamp/Brass\nhttp://b/,Mug", "failed: " + errNoHeader.Error()},
	{"http://a/;Lamp;12,50\nhttp://b/;Mug;3,00", "1:http://a/ 2:http://b/"},
	{"http://a/lamp,17\nhttp://b/desk,18", "failed: " + errNoHeader.Error()},
	{"url\nhttp://a/lamp,17\nhttp://b/Paris,Texas", "2:=http://a/lamp,17 3:=http://b/Paris,Texas"},

	{"url,name\nhttp://a/,\"Lamp\nhttp://b/,Desk\nhttp://c/,Nail 5\"", "2:bad 3:=http://b/ 4:=http://c/"},
	{"name,url\n\"Lamp,http://a/\nDesk,http://b/\nNail 5\",http://c/", "2:bad 3:=http://b/ 4:=http://c/"},
	{"url,note\nhttp://a/,\"See\nhttp://b/\"\nhttp://c/,", "2:=http://a/ 4:=http://c/"},
	{"name,url,price\n#1 lamp,http://a/\n#2 desk\n# note", "2:=http://a/ 3:comment"},
	{"#1 lamp.html\n# note\nb.html\n#2 desk.html", "1:comment 3:b.html 4:comment"},

	{"urlkey,url,length,offset,filename\nk,u,10,3,a.gz", "2:a.gz=u@3+10"},
	{"url,filename,length\nhttp://a/,lamp.jpg,40", "2:=http://a/"},
	{"url,filename,offset\n", "failed: it is an index of archives, but has no length column"},
	{"urlkey,timestamp,url\n", "failed: it is an index of archives, but has no filename column"},
	{`{"url": "u,url", "offset": "3", "length": "10", "filename": "a.gz"}` + "\n" +
		`{"url": "v", "offset": 4, "length": 5, "filename": "b.gz"}` + "\n{\n" + `{"url": "http://a/"}`,
		"1:a.gz=u,url@3+10 2:b.gz=v@4+5 3:bad 4:bad"},
	{`example,a)/ 20240101000000 {"url": "u", "offset": "3", "length": "10", "filename": "a.gz"}`, "1:a.gz=u@3+10"},

	{"// saved today\n" + `{"url": "u", "offset": 3, "length": 10, "filename": "a.gz"}`, "1:bad 2:a.gz=u@3+10"},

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
	if got := describe(strings.NewReader("http://a/?id=1,2\n"), "pages.CSV.gz"); got != "failed: "+errNoHeader.Error() {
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

// FuzzRows checks that a well-formed table gives its URLs, whatever its other cells hold.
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
		// A cell whose lines look like rows is taken for a stray quote.
		hasRows := strings.ContainsAny(text, "\r\n") && strings.Contains(text, ",") && strings.ContainsAny(text, "./")
		if strings.Contains(text, "\x00") || isComment(text) || hasRows {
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

func TestOtherColumns(t *testing.T) {
	l := Open(strings.NewReader(",SKU,url,note,note\n0,007,http://a/,\"a\nb\",c\n1,008,http://b/"), "list")
	got := fmt.Sprintf("%q", l.Columns)
	for row := range l.Rows {
		got += fmt.Sprintf("%q", row.Cells)
	}
	if want := `["SKU" "note" "note_2"]["007" "a\nb" "c"]["008" "" ""]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALineWithNoScheme(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Must(0, os.Mkdir("mirror.example", 0o755))
	for line, want := range map[string]string{
		"shop.example/lamp":       "https://shop.example/lamp",
		"www.shop.example":        "https://www.shop.example",
		"shop.co.uk:8443/a.html":  "https://shop.co.uk:8443/a.html",
		"127.0.0.1:8000/lamp":     "http://127.0.0.1:8000/lamp",
		"mirror.example/a.html":   "mirror.example/a.html",
		"shop.example/a.warc.gz":  "shop.example/a.warc.gz",
		"notes.md":                "notes.md",
		"pages.old/a.html":        "pages.old/a.html",
		"../shop.example/a.html":  "../shop.example/a.html",
		"me:secret@shop.example/": "me:secret@shop.example/",
	} {
		if place, err := (Locator{}).Locate(Row{Path: line}); place.Name != want || place.IsGuess != (want != line) {
			t.Errorf("%s gives %+v, %v", line, place, err)
		}
	}
	if place, _ := (Locator{}).Locate(Row{URL: "mirror.example"}); place != (Place{Name: "https://mirror.example"}) {
		t.Errorf("a url column gives %+v", place)
	}
}
