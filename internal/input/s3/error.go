package s3

import (
	"errors"
	"net/http"
	"strings"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A SetupError says that the AWS settings or credentials cannot be used.
type SetupError struct{ Err error }

func (e *SetupError) Error() string { return "AWS settings: " + e.Err.Error() }

// Final tells the HTTP client not to try again.
func (e *SetupError) Final() {}

// A refusal is the service's error, in the words that a web server's has.
type refusal struct {
	*unpack.StatusError
	code   string // such as AccessDenied
	reason string // the code and its message, or ""
	header http.Header
}

func (r *refusal) Error() string {
	return strings.TrimSuffix(r.StatusError.Error()+": "+r.reason, ": ")
}

func (r *refusal) Unwrap() error { return r.StatusError }

// responseOf returns the reply that an error of the SDK came with, or nil.
func responseOf(err error) *http.Response {
	answer, ok := errors.AsType[*smithyhttp.ResponseError](err)
	if !ok || answer.Response == nil || answer.Response.Response == nil || answer.HTTPStatusCode() == 0 {
		return nil
	}
	return answer.Response.Response
}

// explain returns the cause of an error of the SDK, without its account of operations and request numbers.
func (a *account) explain(err error) error {
	if err == nil {
		return nil
	}
	if setup, ok := errors.AsType[*SetupError](err); ok {
		return setup
	}
	if unsent, ok := errors.AsType[*smithyhttp.RequestSendError](err); ok {
		return unsent.Err
	}
	response := responseOf(err)
	if response != nil && response.StatusCode/100 != 2 {
		return a.refusalOf(response, err)
	}
	if operation, ok := errors.AsType[*smithy.OperationError](err); ok && response == nil {
		return &SetupError{operation.Err} // no request could be made
	}
	return err
}

func (a *account) refusalOf(response *http.Response, err error) *refusal {
	r := &refusal{StatusError: &unpack.StatusError{Code: response.StatusCode}, header: response.Header}
	// For a reply with no body the SDK makes up a code and a message, which would only repeat the status.
	said, ok := errors.AsType[smithy.APIError](err)
	if ok && said.ErrorMessage() != http.StatusText(r.Code) && said.ErrorCode() != "UnknownError" {
		r.code = said.ErrorCode()
		r.reason = strings.TrimRight(r.code+": "+said.ErrorMessage(), ".: ")
	}
	if a.unsigned && r.Code == http.StatusForbidden {
		r.reason = strings.TrimSpace(r.reason + " (no AWS credentials were found, so the request was not signed)")
	}
	// S3 asks for another attempt in some replies whose status does not say so. Those get one that does.
	switch r.code {
	case "SlowDown":
		r.Code = http.StatusServiceUnavailable
	case "RequestTimeout", "ConditionalRequestConflict":
		r.Code = http.StatusInternalServerError
	}
	return r
}

// hasStatus reports whether the service refused a call with this status.
func hasStatus(err error, status int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.Code == status
}

// codeOf returns the service's name for an error, or "".
func codeOf(err error) string {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.code
	}
	return ""
}

func isMissingObject(err error) bool {
	return hasStatus(err, http.StatusNotFound) && codeOf(err) != "NoSuchBucket"
}
