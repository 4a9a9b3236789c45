// Package call answers requests on one page, as docs/protocol.md describes them. The Python package sends them over a
// pipe, and the JavaScript package through WebAssembly's memory, so this package links no code that fetches or scans.
package call

//go:generate go run ./gentypes ../../..

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/limit"
)

// A Request says what to do with a page, which comes with it as a body of bytes.
type Request struct {
	Command     string          `json:"command"`
	Options     json.RawMessage `json:"options"`
	Kinds       []string        `json:"kinds"`       // the texts of kinds' files, for a caller that has no files
	Diagnostics bool            `json:"diagnostics"` // are wanted

	URL      string    `json:"url"`
	Text     bool      `json:"text"` // the body was text, and is now UTF-8
	Response *Response `json:"response"`
}

// An Answerer answers one request at a time. The zero value takes the options of [Options].
type Answerer struct {
	// Embedded has it take [EmbeddedOptions] instead.
	Embedded bool

	jobs   jobCache
	result bytes.Buffer
}

// A Call is a request that has been checked, and waits for its body.
type Call struct {
	request *Request
	job     *checkedJob
	source  unpack.Source
	address string // as given, which wins over any that the page came with
	result  *bytes.Buffer
}

// Prepare checks all of a request but its body. It returns either a call, or the reply that refuses the request.
func (a *Answerer) Prepare(r *Request) (*Call, *Reply) {
	j, err := a.jobFor(r)
	if err != nil {
		return nil, OptionRefusal(err)
	}
	if err := options.CheckBase(r.URL); err != nil {
		return nil, OptionRefusal(fmt.Errorf("url: %w", err))
	}
	c := &Call{request: r, job: j, address: cmp.Or(r.URL, j.values.Page.Base), result: &a.result}
	if r.Response != nil {
		c.source, err = r.Response.source(j.values.Limits)
		if err != nil {
			return nil, c.refusal(err)
		}
	}
	c.source.MayBeJSON = r.Command == "lint"
	c.source.Encoding = j.values.Page.Encoding
	if r.Text {
		c.source.Encoding = "utf-8"
	}
	return c, nil
}

// MaxSize returns the size of the largest body that the call takes.
func (c *Call) MaxSize() int { return c.job.values.Limits.Max(limit.PageSize) }

// CheckSize returns the reply that refuses a body before it is read, or nil.
func (c *Call) CheckSize(size int) *Reply {
	if err := c.job.values.Limits.Check(limit.PageSize, size); err != nil {
		return c.refusal(err)
	}
	return nil
}

// Run returns the reply and the result for a body. The result is good until the answerer's next call.
func (c *Call) Run(ctx context.Context, body []byte) (*Reply, []byte) {
	Empty(c.result)
	page, err := unpack.Bytes(body, c.source, c.job.values.Limits)
	if err != nil {
		return c.refusal(err), nil
	}
	defer page.Release()
	known := options.Page{Base: cmp.Or(c.address, page.Address), Encoding: page.Encoding}
	input := job.Input{Page: known, HTML: page.Bytes, XHTML: page.XHTML, LostScripts: page.LostScripts}
	diagnostics, err := c.job.Run(ctx, input, c.result)
	if err != nil {
		return c.refusal(err), nil
	}

	reply := &Reply{Binary: c.job.binary}
	reply.Tell(diagnostics, c.request.Diagnostics)
	if c.job.passesOver != nil && c.job.passesOver(page.Bytes) {
		reply.Warn(OtherSyntaxes)
	}
	if c.job.needsAddress && known.Base == "" {
		reply.Warn(NoAddress)
	}
	if len(reply.Diagnostics)+len(reply.Warnings) > 0 {
		reply.Page = weburl.Redact(known.Base)
	}
	return reply, c.result.Bytes()
}

// Release frees the result of the last call, if it was large.
func (a *Answerer) Release() { Empty(&a.result) }

func (c *Call) refusal(err error) *Reply {
	address := c.address
	if address == "" && c.request.Response != nil {
		address = c.request.Response.URL
	}
	return &Reply{Page: weburl.Redact(address), Error: PageFailure(err)}
}

// Empty readies a buffer for the next request. One huge page must not cost its memory for the life of the process.
func Empty(buffer *bytes.Buffer) {
	const maxKept = 8 << 20
	if buffer.Cap() > maxKept {
		*buffer = bytes.Buffer{}
	}
	buffer.Reset()
}
