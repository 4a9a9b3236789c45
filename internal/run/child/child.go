// Package child answers the requests of a parent process over two pipes, as docs/protocol.md describes.
//
// A frame is a JSON header and a body of bytes. A request is one frame. A call is a request on one page, and its reply
// is one frame. A scan is a request on inputs that the child reads itself, and its reply is many frames.
// A child answers one request at a time, so a parent that wants more cores starts more children.
package child

//go:generate go run ./genpython ../../../python/itemgraph/_options.py

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
)

// protocol changes when a parent of an earlier one could misread a frame.
const protocol = 1

// A Child has what the command provides for answering requests.
type Child struct {
	Version string
	// Bodies, if set, is a file in which the parent may put a request's body, which is quicker than a pipe.
	Bodies io.ReaderAt
	// Open returns the inputs of a scan.
	Open func(v *options.Values, names []string) (*input.Inputs, error)
}

// A request is the header of a frame from the parent.
type request struct {
	Command     string          `json:"command"`
	Options     json.RawMessage `json:"options"`
	Diagnostics bool            `json:"diagnostics"` // are wanted

	URL      string    `json:"url"`
	Text     bool      `json:"text"` // the body was text, and is now UTF-8
	Response *response `json:"response"`

	Inputs []string `json:"inputs"`
}

// A session is the state of one conversation.
type session struct {
	*Child
	in     *frameReader
	out    *frameWriter
	jobs   jobCache
	result bytes.Buffer
}

// Serve answers requests until they end. Its error is that of a pipe, or of a frame that breaks the protocol.
func (c *Child) Serve(ctx context.Context, requests io.Reader, replies io.Writer) error {
	s := &session{Child: c, in: newFrameReader(lingering(requests)), out: newFrameWriter(replies), jobs: jobCache{}}
	s.in.file = c.Bodies
	if err := s.out.send(&reply{Protocol: protocol, Version: c.Version}, nil); err != nil {
		return err
	}
	for {
		var r request
		err := s.in.next(&r)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		if err := s.answer(ctx, &r); err != nil {
			return err
		}
	}
}

func (s *session) answer(ctx context.Context, r *request) error {
	switch r.Command {
	case "extract":
		return s.call(ctx, options.ExtractCommand, r)
	case "lint":
		return s.call(ctx, options.LintCommand, r)
	case "scan":
		return s.scan(ctx, r)
	}
	return s.refuse(optionFailure(fmt.Errorf("unknown command %.60q: use extract, lint or scan", r.Command)))
}

// refuse ends a request with a failure, once the parent has sent all of it and so is listening.
func (s *session) refuse(f *failure) error {
	if err := s.in.skipBody(); err != nil {
		return err
	}
	return s.out.send(&reply{Error: f}, nil)
}
