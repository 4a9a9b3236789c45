package fetch

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A watch ends one attempt that takes too long. Waiting for a turn or a retry is outside it.
type watch struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	whole   *time.Timer   // runs through the attempt
	silence *time.Timer   // runs while bytes are awaited
	stall   time.Duration // for silence; 0 for no limit
	broke   error         // what cut the body short
}

// A timeoutError says how long the wait was.
type timeoutError time.Duration

func (e timeoutError) Error() string { return fmt.Sprintf("timed out after %v", time.Duration(e)) }
func (timeoutError) Unwrap() error   { return os.ErrDeadlineExceeded }

// newWatch starts to time an attempt. If it is long, only silence counts.
func (c *Client) newWatch(ctx context.Context, long bool) *watch {
	w := new(watch)
	w.ctx, w.cancel = context.WithCancelCause(ctx)
	if long {
		w.whole = w.newTimer(0)
		w.stall = c.Timeout
		w.silence = w.newTimer(w.stall)
		return w
	}
	w.whole = w.newTimer(c.Timeout)
	w.stall = c.Stall
	w.silence = w.newTimer(w.stall)
	w.silence.Stop()
	return w
}

// newTimer returns a timer that ends the attempt. With no limit it is stopped.
func (w *watch) newTimer(limit time.Duration) *time.Timer {
	timer := time.AfterFunc(time.Hour, func() { w.cancel(timeoutError(limit)) })
	if limit > 0 {
		timer.Reset(limit)
	} else {
		timer.Stop()
	}
	return timer
}

func (w *watch) awaitBytes() {
	if w.stall > 0 {
		w.silence.Reset(w.stall)
	}
}

// explain replaces the error that a time-out causes with the time-out.
func (w *watch) explain(err error) error {
	if w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	return err
}

// brokeOff returns the failure of an attempt whose body was cut short, and otherwise nil.
func (w *watch) brokeOff() error {
	if w.broke == nil {
		return nil
	}
	return &gate.Failure{Cause: gate.Lost, Err: fmt.Errorf("the reply broke off: %w", w.broke)}
}

func (w *watch) stop() {
	w.whole.Stop()
	w.silence.Stop()
	w.cancel(nil)
}

// send wraps the body of a request, so that an upload that moves is not silent.
func (w *watch) send(body io.Reader) io.ReadCloser { return io.NopCloser(sentBody{body, w}) }

type sentBody struct {
	reader io.Reader
	watch  *watch
}

func (b sentBody) Read(p []byte) (int, error) {
	b.watch.awaitBytes()
	return b.reader.Read(p)
}

// receive wraps the body of a reply. Closing it stops the watch.
func (w *watch) receive(body io.ReadCloser) io.ReadCloser {
	w.silence.Stop()
	return receivedBody{body, w}
}

type receivedBody struct {
	body  io.ReadCloser
	watch *watch
}

func (b receivedBody) Read(p []byte) (int, error) {
	b.watch.awaitBytes()
	n, err := b.body.Read(p)
	b.watch.silence.Stop()
	if err != nil && err != io.EOF {
		err = b.watch.explain(err)
		b.watch.broke = err
	}
	return n, err
}

func (b receivedBody) Close() error {
	defer b.watch.stop()
	return b.body.Close()
}
