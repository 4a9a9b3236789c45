package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/sys/unix"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

// onTerminal runs the command with both its streams on a real terminal, and returns what that was sent.
func onTerminal(t *testing.T, args ...string) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there is no terminal to be had:", err)
	}
	defer screen.Close()
	fixture.Must(0, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number := fixture.Must(unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN))
	terminal := fixture.Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
	go func() {
		defer terminal.Close()
		env := &environment{ctx: t.Context(), stdout: terminal, console: console.New(terminal), limitCores: func(int) {}}
		env.status(env.run(args))
	}()
	shown, _ := io.ReadAll(screen) // it ends with an error when the other side closes
	return string(shown)
}

func TestNoOutputSteersATerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("TERM", "dumb")
	const steering = "\x1b[2J\a\x7f\u0080\u0085\u009b\u009d\u061c\u200e\u200f\u202a\u202e\u2066\u2069"
	const page = `<title>%[1]s</title><script type="application/ld+json">{"@context":"https://schema.org",
		"@type":["Product","T%[1]s"],"@id":"/%[1]s","name":"Lamp %[1]s","p%[1]s":1,"offers":{"price":"%[1]s"}}</script>
		<p itemscope itemtype="http://microformats.org/profile/hcard"><b itemprop="fn">Lamp %[1]s</b></p>
		<p itemscope itemtype="http://microformats.org/profile/hcalendar#vevent"><b itemprop="summary">Lamp %[1]s</b>`
	path := filepath.Join(t.TempDir(), "Lamp"+steering+".html")
	fixture.Must(0, os.WriteFile(path, fmt.Appendf(nil, page, steering), 0o644))

	runs := [][]string{{"--table", "product"}, {"Lamp" + steering}}
	for _, f := range format.All() {
		if !f.Binary {
			runs = append(runs, []string{"--syntax", "all", "--format", f.Name})
		}
	}
	for _, name := range lint.FormatNames() {
		runs = append(runs, []string{"lint", "--profile", "google", "--format", name})
	}
	steers := func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !strings.ContainsRune("\r\n\t", r)
	}
	for _, args := range runs {
		shown := onTerminal(t, append(args, path)...)
		if strings.ContainsFunc(shown, steers) || !strings.Contains(shown, "Lamp") {
			t.Errorf("%q shows %q", args, shown)
		}
	}
}
