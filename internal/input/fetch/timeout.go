package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// A timeoutTransport bounds each attempt by itself, so that waiting to retry does not count.
type timeoutTransport struct {
	next    http.RoundTripper
	timeout time.Duration
}

// streamingKey marks the context of a long download, for which only silence counts.
type streamingKey struct{}

func (t timeoutTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.timeout <= 0 {
		return t.next.RoundTrip(request)
	}
	ctx, cancel := context.WithCancelCause(request.Context())
	b := &timedBody{ctx: ctx, cancel: cancel, timeout: t.timeout, streaming: ctx.Value(streamingKey{}) != nil}
	b.timer = time.AfterFunc(t.timeout, func() { cancel(fmt.Errorf("timed out after %v", t.timeout)) })
	response, err := t.next.RoundTrip(request.WithContext(ctx))
	if err != nil {
		err = b.explain(err)
		b.stop()
		return nil, err
	}
	if b.streaming {
		b.timer.Stop()
	}
	b.ReadCloser, response.Body = response.Body, b
	return response, nil
}

type timedBody struct {
	io.ReadCloser
	ctx       context.Context
	cancel    context.CancelCauseFunc
	timer     *time.Timer
	timeout   time.Duration
	streaming bool
}

func (b *timedBody) Read(p []byte) (int, error) {
	if b.streaming {
		b.timer.Reset(b.timeout)
		defer b.timer.Stop()
	}
	n, err := b.ReadCloser.Read(p)
	return n, b.explain(err)
}

func (b *timedBody) explain(err error) error {
	if err != nil && err != io.EOF && b.ctx.Err() != nil {
		return context.Cause(b.ctx)
	}
	return err
}

func (b *timedBody) stop() {
	b.timer.Stop()
	b.cancel(nil)
}

func (b *timedBody) Close() error {
	defer b.stop()
	return b.ReadCloser.Close()
}
