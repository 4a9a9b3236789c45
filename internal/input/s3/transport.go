package s3

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// A sender carries the SDK's requests. It follows no redirect, so a signed request goes to the endpoint alone.
type sender struct {
	web       *fetch.Client
	transport *http.Transport
}

// newSender starts from the SDK's own transport, which has the certificates of AWS_CA_BUNDLE.
func newSender(settings aws.Config, web *fetch.Client) sender {
	configured, ok := settings.HTTPClient.(*awshttp.BuildableClient)
	if !ok {
		configured = awshttp.NewBuildableClient()
	}
	transport := configured.GetTransport()
	transport.DisableCompression = true // an object is read as it is stored
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	return sender{web, transport}
}

func (s sender) Do(request *http.Request) (*http.Response, error) {
	// The signature covers neither of these.
	request.Header.Set("User-Agent", s.web.UserAgent)
	request.Header.Set("Accept-Encoding", "identity")
	response, err := s.web.SendTimed(s.transport, request)
	if err == nil && response.StatusCode == http.StatusBadRequest && response.Header.Get(regionHeader) == "" {
		liftRegion(response)
	}
	return response, err
}

const regionHeader = "X-Amz-Bucket-Region"

// liftRegion copies the region that a refusal names into its header, since the SDK passes over it in the body.
func liftRegion(response *http.Response) {
	const enough = 16 << 10
	body, _ := io.ReadAll(io.LimitReader(response.Body, enough)) // the status stands without it
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if found := regexp.MustCompile(`<Region>([\w-]+)</Region>`).FindSubmatch(body); found != nil {
		response.Header.Set(regionHeader, string(found[1]))
	}
}

// signPortably keeps Accept-Encoding out of a signature. Google's store and some proxies rewrite that header, and the
// signature then fails: https://github.com/aws/aws-sdk-go-v2/issues/1816. It also drops x-id, which is no part of
// S3's interface.
func signPortably(stack *middleware.Stack) error {
	dropID := func(
		ctx context.Context, in middleware.FinalizeInput, next middleware.FinalizeHandler,
	) (middleware.FinalizeOutput, middleware.Metadata, error) {
		address := in.Request.(*smithyhttp.Request).URL
		isID := func(parameter string) bool { return strings.HasPrefix(parameter, "x-id=") }
		address.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), isID), "&")
		return next.HandleFinalize(ctx, in)
	}
	_, err := stack.Finalize.Swap("DisableAcceptEncodingGzip", middleware.FinalizeMiddlewareFunc("DropID", dropID))
	return err
}
