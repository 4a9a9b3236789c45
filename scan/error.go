package scan

import (
	"errors"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// ErrNoPages ends a scan that skipped all that it was given, such as a folder of images.
var ErrNoPages = errors.New("nothing in the inputs is a page")

// An Error is the failure of one page, or of the rest of one input.
type Error struct {
	Page  string // such as a path, a URL, or an archive with the place of a record
	Input string // the input that it is from
	// Err is the cause, such as [io/fs.ErrNotExist], a [*limit.Error], an [*itemgraph.StatusError]
	// or an [*itemgraph.NotHTMLError].
	Err error
}

// Error names the page and the cause.
func (e *Error) Error() string { return e.Page + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// errorOf gives the cause a type that callers can name.
func errorOf(page *input.Page, cause error) *Error {
	if status, ok := errors.AsType[*unpack.StatusError](cause); ok {
		cause = &itemgraph.StatusError{Code: status.Code}
	} else if other, ok := errors.AsType[*sniff.NotHTMLError](cause); ok {
		cause = &itemgraph.NotHTMLError{Found: other.Found}
	}
	return &Error{Page: page.Label, Input: page.Input, Err: cause}
}
