package s3

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/middleware"
	service "github.com/aws/aws-sdk-go-v2/service/s3"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// RoundTrip answers a GET or HEAD of an s3 address as a web server would, so that an object is downloaded, resumed
// and read in ranges as any other file is. The body of a refusal is its reason.
func (c *Client) RoundTrip(request *http.Request) (response *http.Response, err error) {
	ctx := request.Context()
	bucket := request.URL.Host
	key := strings.TrimPrefix(request.URL.Path, "/")
	if key == "" {
		return nil, errBadLocation
	}
	err = c.attempt(ctx, bucket, func(api *service.Client) error {
		if request.Method == http.MethodHead {
			object, err := api.HeadObject(ctx, &service.HeadObjectInput{Bucket: &bucket, Key: &key})
			if err == nil {
				response = middleware.GetRawResponse(object.ResultMetadata).(*smithyhttp.Response).Response
			}
			return err
		}
		object, err := api.GetObject(ctx, &service.GetObjectInput{
			Bucket:      &bucket,
			Key:         &key,
			Range:       optional(request.Header.Get("Range")),
			IfNoneMatch: optional(request.Header.Get("If-None-Match")),
		})
		if err == nil {
			response = middleware.GetRawResponse(object.ResultMetadata).(*smithyhttp.Response).Response
			response.Body = object.Body
		}
		return err
	})
	if r, ok := errors.AsType[*refusal](err); ok {
		body := io.NopCloser(strings.NewReader(r.reason))
		return &http.Response{StatusCode: r.Code, Header: r.header, Body: body}, nil
	}
	return response, err
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

var errBadLocation = locationError{}

type locationError struct{}

func (locationError) Error() string { return "an object needs a name of the form s3://BUCKET/KEY" }

// Final tells the HTTP client not to try again.
func (locationError) Final() {}
