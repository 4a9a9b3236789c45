package s3

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
)

// An Error is a refusal by the service.
type Error struct {
	Status   int
	Code     string // such as AccessDenied; a reply to HEAD has none
	Message  string
	Unsigned bool // no credentials were found
}

func (e *Error) Error() string {
	text := fmt.Sprintf("the server replied %d %s", e.Status, http.StatusText(e.Status))
	if e.Code != "" {
		text += ": " + e.Code
	}
	if e.Message != "" {
		text += ": " + strings.TrimSuffix(e.Message, ".")
	}
	if e.Unsigned && e.Status == http.StatusForbidden {
		text += " (no AWS credentials were found, so the request was not signed)"
	}
	return text
}

// Is makes a missing object [fs.ErrNotExist], and one that should have been missing [fs.ErrExist].
func (e *Error) Is(target error) bool {
	switch target {
	case fs.ErrNotExist:
		return e.Status == http.StatusNotFound && e.Code != "NoSuchBucket"
	case fs.ErrExist:
		return e.Status == http.StatusPreconditionFailed
	}
	return false
}

// unsignedMark is a header that the transport adds to the reply to a request without credentials.
const unsignedMark = "X-Itemgraph-Unsigned"

// NewError returns the refusal in a response from a [Transport] whose status is not 2xx.
func NewError(response *http.Response, body []byte) *Error {
	failure := parseError(body)
	return &Error{
		Status:   response.StatusCode,
		Code:     failure.Code,
		Message:  failure.Message,
		Unsigned: response.Header.Get(unsignedMark) != "",
	}
}

type errorBody struct {
	XMLName               xml.Name `xml:"Error"`
	Code, Message, Region string
}

func parseError(data []byte) (failure errorBody) {
	_ = xml.Unmarshal(data, &failure) // a proxy's page has no code, and its status says enough
	return failure
}

const maxErrorSize = 64 << 10

// inspect reads the body of a response that may be a refusal, and leaves it to be read again.
// S3 asks for another attempt in some replies whose status does not say so. Those get one that does.
func inspect(response *http.Response, method string) (errorBody, error) {
	// The end of an upload in parts, which is a POST, can fail after its status has been sent.
	succeeded := response.StatusCode/100 == 2
	if succeeded && method != http.MethodPost {
		return errorBody{}, nil
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxErrorSize))
	response.Body.Close()
	if err != nil {
		return errorBody{}, err
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	failure := parseError(data)
	switch code := failure.Code; {
	case code == "SlowDown":
		response.StatusCode = http.StatusServiceUnavailable
	case code == "RequestTimeout", code == "ConditionalRequestConflict", code != "" && succeeded:
		response.StatusCode = http.StatusInternalServerError
	}
	return failure, nil
}
