// Package child answers the requests of a parent process over two pipes, as docs/protocol.md describes.
//
// A frame is a JSON header and a body of bytes. A request is one frame. A call is a request on one page, and its reply
// is one frame. A scan is a request on inputs that the child reads itself, and its reply is many frames.
// A child answers one request at a time, so a parent that wants more cores starts more children.
package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/call"
)

// protocol changes when a parent of an earlier one could misread a frame.
const protocol = 1

// A Child has what the command provides for answering requests.
type Child struct {
	Version string
	// Bodies, if set, is a file in which the parent may put a request's body, which is quicker than a pipe.
	Bodies *os.File
	// Open returns the inputs of a scan.
	Open func(v *options.Values, names []string) (*input.Inputs, error)
}

// A greeting is the header of the child's first frame.
type greeting struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version,omitempty"`
}

// A request is the header of a frame from the parent.
type request struct {
	call.Request

	Inputs  []string `json:"inputs"`
	Parquet bool     `json:"parquet"` // a scan's bodies are to be the parts of one Parquet file
}

// A session is the state of one conversation.
type session struct {
	*Child
	in    *frameReader
	out   *frameWriter
	calls call.Answerer
}

// Serve answers requests until they end. Its error is that of a pipe, or of a frame that breaks the protocol.
func (c *Child) Serve(ctx context.Context, requests io.Reader, replies io.Writer) error {
	s := &session{Child: c, in: newFrameReader(requests), out: newFrameWriter(replies)}
	s.in.bodies.file = c.Bodies
	if err := s.out.send(&greeting{Protocol: protocol, Version: c.Version}, nil); err != nil {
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
	if r.Command == "scan" {
		return s.scan(ctx, r)
	}
	c, refusal := s.calls.Prepare(&r.Request)
	if refusal == nil {
		refusal = c.CheckSize(s.in.unread)
	}
	if refusal != nil {
		return s.refuse(refusal)
	}
	body, err := s.in.body()
	if err != nil {
		return err
	}
	defer s.calls.Release()
	return s.out.send(c.Run(ctx, body))
}

// refuse ends a request with a failure, once the parent has sent all of it and so is listening.
func (s *session) refuse(refusal *call.Reply) error {
	if err := s.in.skipBody(); err != nil {
		return err
	}
	return s.out.send(refusal, nil)
}
