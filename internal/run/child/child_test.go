package child

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
)

const lamp = `<p itemscope><a itemprop=url href=lamp></a><b itemprop=name>Lámp</b>`

func frameOf(header, body string) string {
	var frame bytes.Buffer
	if err := newFrameWriter(&frame).send(json.RawMessage(header), []byte(body)); err != nil {
		panic(err)
	}
	return frame.String()
}

// converse returns the replies that follow the greeting, each as its header and its body, less a scan's pulses.
func converse(t *testing.T, c *Child, requests string) (replies []string, _ error) {
	var out bytes.Buffer
	served := c.Serve(context.Background(), strings.NewReader(requests), &out)
	frames := newFrameReader(&out)
	for {
		var header json.RawMessage
		err := frames.next(&header)
		if err == io.EOF {
			return replies[1:], served
		}
		body, bodyErr := frames.body()
		if err != nil || bodyErr != nil {
			t.Fatalf("a reply is not a frame: %v, %v", err, bodyErr)
		}
		if string(header) != `{"more":true}` {
			replies = append(replies, string(header)+string(body))
		}
	}
}

var calls = []struct{ header, body, want string }{
	{`{"command":"extract","url":"https://a.example/"}`, lamp, `"https://a.example/lamp"`},
	{`{"command":"extract","url":"https://b.example/"}`, lamp, `"https://b.example/lamp"`},
	{`{"command":"extract","options":{"encoding":"latin1"}}`, lamp, "LÃ¡mp"},
	{`{"command":"extract","options":{"encoding":"latin1"},"text":true}`, lamp, "Lámp"},
	{`{"command":"extract","response":{"status":200,"content_type":"text/html;charset=latin1"}}`, lamp, "LÃ¡mp"},
	{
		`{"command":"extract","response":{"status":200,"url":"http://u:p@c.example/%/"}}`,
		lamp,
		`"http://c.example/%/lamp"`,
	},
	{`{"command":"extract","response":{"status":503}}`, lamp, `"status":503`},
	{`{"command":"extract","options":{"max_page_size":9}}`, lamp, `with max_page_size","limit":"page size"`},
	{`{"command":"extract","options":{"tidi":true}}`, lamp, `"kind":"option"`},
	{`{"command":"extract","options":[]}`, lamp, "must be an object"},
	{`{"command":"extract","diagnostics":true,"options":{"syntax":"all"}}`,
		`<script type="application/ld+json">{"a":1,}</script>`, `"diagnostics":[{"code":"jsonld-`},
	{`{"command":"extract"}`, "%PDF-1.7", `"kind":"not-a-page"`},
	{`{"command":"extract"}`, `<script type="application/ld+json">{}</script>`, `"warnings":[{"code":"other-syntaxes"`},
	{`{"command":"jsonld"}`, `<script type="application/ld+json">{"a":1,}</script>`, `{}[{"a":1}]`},
	{`{"command":"extract","kinds":["name = 5"]}`, lamp, `"kind":"option","message":"kind: `},
	{`{"command":"extract","options":{"table":"auto"}}`, fixture.Product("Lamp"), `"kind":"product","name":"Lamp"`},
	{`{"command":"extract","options":{"table":"auto","explain":true}}`, lamp, `"explain":{"subject":"`},
	{`{"command":"extract","options":{"table":["job","event"]}}`, lamp, `"kind":null`},
	{`{"command":"extract","options":{"table":"job"},"kinds":["extends = 'preview'\nname = 'rest'"]}`, lamp, `"rest"`},
	{`{"command":"scan","kinds":["name = 5"]}`, "", `"kind":"option","message":"kind: `},
	{`{"command":"scan","parquet":true,"options":{"table":"auto","explain":true}}`, "", "no room to explain"},
	{`{"command":"lint"}`, "<p itemprop=name>", `"rule":`},
	{`{"command":"tidy"}`, lamp, "unknown command"},
	{`{"command":"scan"}`, lamp, "{}"},
}

func TestABodyInTheSharedFile(t *testing.T) {
	shared := func(header string) string {
		frame := []byte(strings.TrimSuffix(frameOf(header, lamp), lamp))
		frame[4] |= 0x80
		return string(frame)
	}
	if runtime.GOOS == "windows" {
		t.Skip("a child cannot inherit a file by its number")
	}
	fileOf := func(content string) *os.File {
		file := fixture.Must(os.CreateTemp(t.TempDir(), "bodies"))
		t.Cleanup(func() { file.Close() })
		fixture.Must(file.WriteString(content))
		return file
	}
	const extract = `{"command":"extract"}`
	requests := shared(extract) + shared(`{"command":"tidy"}`) + frameOf(extract, "<p itemscope>")
	replies, err := converse(t, &Child{Bodies: fileOf(lamp + "</b>of an earlier page")}, requests)
	if err != nil || len(replies) != 3 {
		t.Fatalf("got %q, %v", replies, err)
	}
	if !strings.Contains(replies[0], `["Lámp"]`) || strings.Contains(replies[2], "Lámp") {
		t.Errorf("got %q", replies)
	}
	if _, err := converse(t, &Child{}, shared(extract)); !errors.Is(err, errNotFrame) {
		t.Errorf("with no file, got %v", err)
	}
	if _, err := converse(t, &Child{Bodies: fileOf("<p>")}, shared(extract)); err == nil {
		t.Error("a file that is too short gives no error")
	}
}

func TestTheSharedFileMayGrowAndShrink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a child cannot inherit a file by its number")
	}
	bodies := bodyFile{file: fixture.Must(os.CreateTemp(t.TempDir(), "bodies"))}
	defer bodies.file.Close()
	for i, size := range []int{0, 100, 5 << 20, 10} {
		want := bytes.Repeat([]byte{'a' + byte(i)}, size)
		fixture.Must(0, bodies.file.Truncate(0))
		fixture.Must(bodies.file.WriteAt(want, 0))
		if got, err := bodies.start(size); err != nil || !bytes.Equal(got, want) {
			t.Errorf("a body of %d bytes gives %.20q, %v", size, got, err)
		}
	}
}

// One conversation has them all, so a refusal that left its body unread would spoil the rest.
func TestCalls(t *testing.T) {
	var requests strings.Builder
	for _, c := range calls {
		requests.WriteString(frameOf(c.header, c.body))
	}
	replies, err := converse(t, &Child{}, requests.String())
	if err != nil || len(replies) != len(calls) {
		t.Fatalf("%v, with the replies %q", err, replies)
	}
	for i, c := range calls {
		if !strings.Contains(replies[i], c.want) {
			t.Errorf("%s gives %s, want %s in it", c.header, replies[i], c.want)
		}
	}
}

func TestScan(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("lamp.html", []byte(lamp), 0o666); err != nil {
		t.Fatal(err)
	}
	open := func(_ *options.Values, names []string) (*input.Inputs, error) {
		return input.Open(t.Context(), names, input.Options{Workers: 1}), nil
	}
	request := frameOf(`{"command":"scan","inputs":["gone.html","lamp.html"]}`, "")
	replies, err := converse(t, &Child{Open: open}, request)
	want := []string{
		`{"page":"gone.html","error":{"kind":"page",`,
		`{"page":"lamp.html","more":true}{"page":"lamp.html","items":[`,
		`{}`,
	}
	if err != nil || len(replies) != len(want) {
		t.Fatalf("%v, with the replies %q", err, replies)
	}
	for i := range want {
		if !strings.HasPrefix(replies[i], want[i]) {
			t.Errorf("got %s, want %s", replies[i], want[i])
		}
	}
}

func TestBrokenFrames(t *testing.T) {
	whole := frameOf(`{"command":"extract"}`, lamp)
	for end := 1; end < len(whole); end++ {
		replies, err := converse(t, &Child{}, whole[:end])
		if len(replies) > 0 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("a frame cut at %d gives %q and %v", end, replies, err)
		}
	}
	if _, err := converse(t, &Child{}, lamp); !errors.Is(err, errNotFrame) {
		t.Errorf("a bare page gives %v", err)
	}
}

// FuzzServe checks that any bytes on the pipe give whole frames in reply.
func FuzzServe(f *testing.F) {
	for _, c := range calls {
		f.Add(frameOf(c.header, c.body))
	}
	open := func(*options.Values, []string) (*input.Inputs, error) { return nil, errors.New("no inputs") }
	f.Fuzz(func(t *testing.T, requests string) {
		if strings.Contains(requests, "table") || strings.Contains(requests, "registry") {
			t.Skip("these would read any file")
		}
		converse(t, &Child{Open: open}, requests)
	})
}
