// Package console writes messages and a progress bar to standard error.
package console

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// A Console may be used from many goroutines.
type Console struct {
	out   io.Writer
	mutex sync.Mutex
	bar   *progressbar.ProgressBar
}

// New returns a console that writes to out.
func New(out io.Writer) *Console { return &Console{out: out} }

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Width returns the columns of the terminal that a stream is, or 0 if that is unknown.
func Width(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return width
}

// WantsColor reports whether output to a stream should be coloured.
func WantsColor(stream io.Writer) bool {
	return IsTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// Printf writes one line. Names and pages can hold anything, so control characters are made harmless.
func (c *Console) Printf(format string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear() // the next tick draws it again
	}
	fmt.Fprintln(c.out, display.String(fmt.Sprintf(format, args...)))
}

// Progress is how far a run has come. Total is 0 while it is unknown.
type Progress struct {
	Done, Total int64
	Pages       bool // they count pages, and not bytes
	Note        string
}

const (
	quietStart = 700 * time.Millisecond // a shorter run needs no bar
	tick       = 200 * time.Millisecond
)

// ShowProgress draws a bar, on a terminal, until the returned function is called.
func (c *Console) ShowProgress(poll func() Progress) (stop func()) {
	if !IsTerminal(c.out) || os.Getenv("TERM") == "dumb" {
		return func() {}
	}
	stopped := make(chan struct{})
	out := lateWriter{c.out, time.Now().Add(quietStart)}
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := tick / 10; ; wait = tick {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
				c.draw(out, poll())
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.bar != nil {
			_ = c.bar.Clear()
			c.bar = nil
		}
	})
}

// A lateWriter drops what comes before a moment. The bar has to run from the start, unseen, for its rate to be right.
type lateWriter struct {
	out  io.Writer
	from time.Time
}

func (w lateWriter) Write(p []byte) (int, error) {
	if time.Now().Before(w.from) {
		return len(p), nil
	}
	return w.out.Write(p)
}

func (c *Console) draw(out io.Writer, p Progress) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	total := int64(-1) // a spinner
	if p.Total > 0 {
		total = max(p.Total, p.Done+1) // a full bar would stop drawing
	}
	if c.bar == nil || (c.bar.GetMax64() < 0) != (total < 0) {
		c.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(out), progressbar.OptionShowBytes(!p.Pages),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(16),
			progressbar.OptionSetSpinnerChangeInterval(0))
	} else if total > 0 {
		c.bar.ChangeMax64(total)
	}
	c.bar.Describe(p.Note)
	_ = c.bar.Set64(p.Done) // a bar that cannot be drawn is no reason to stop
}
