package s3

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"
)

// A Transport sends requests for s3 addresses to the service, and passes on all others as they are.
type Transport struct {
	Next http.RoundTripper

	mutex   sync.Mutex
	account *account
	regions sync.Map // of the buckets that are not in the account's region
}

// RoundTrip sends a request. If the bucket is in another region, it sends it again there.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != Scheme {
		return t.Next.RoundTrip(request)
	}
	account, err := t.load(request.Context())
	if err != nil {
		return nil, err
	}
	bucket := request.URL.Host
	region := account.options.Region
	if learned, ok := t.regions.Load(bucket); ok {
		region = learned.(string)
	}
	response, failure, err := t.send(account, request, region)
	if err != nil {
		return nil, err
	}
	actual := cmp.Or(response.Header.Get("X-Amz-Bucket-Region"), failure.Region)
	if actual == "" || actual == region || !isMisdirected(response.StatusCode) {
		return response, nil
	}
	t.regions.Store(bucket, actual)
	again := request.Clone(request.Context())
	if request.GetBody != nil {
		again.Body, err = request.GetBody()
		if err != nil {
			return nil, err
		}
	}
	response, _, err = t.send(account, again, actual)
	return response, err
}

// isMisdirected reports whether S3 gives this status at the wrong region's host, or to a signature for it.
func isMisdirected(status int) bool {
	return status == http.StatusMovedPermanently || status == http.StatusTemporaryRedirect ||
		status == http.StatusBadRequest
}

func (t *Transport) load(ctx context.Context) (*account, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.account != nil {
		return t.account, nil
	}
	account, err := loadAccount(ctx)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), &SetupError{err})
	}
	t.account = account
	return account, nil
}

func (t *Transport) send(a *account, request *http.Request, region string) (*http.Response, errorBody, error) {
	signed, err := a.sign(request, region)
	if err != nil {
		return nil, errorBody{}, err
	}
	response, err := t.Next.RoundTrip(signed)
	if err != nil {
		return nil, errorBody{}, err
	}
	failure, err := inspect(response, request.Method)
	if err != nil {
		return nil, errorBody{}, err
	}
	if a.credentials == nil {
		response.Header.Set(unsignedMark, "1")
	}
	return response, failure, nil
}

// sign returns the request as the service wants it.
func (a *account) sign(request *http.Request, region string) (*http.Request, error) {
	ctx := request.Context()
	address, err := a.bucketURL(ctx, request.URL.Host, region)
	if err != nil {
		return nil, err
	}
	address.Path = strings.TrimSuffix(address.Path, "/") + request.URL.Path
	address.RawPath = httpbinding.EscapePath(address.Path, false)
	address.RawQuery = request.URL.RawQuery
	signed := request.Clone(ctx)
	signed.URL = &address
	signed.Host = ""
	if a.credentials == nil {
		return signed, nil
	}
	keys, err := a.keys(ctx)
	if err != nil {
		return nil, err
	}
	const payload = "UNSIGNED-PAYLOAD" // an upload's Content-MD5 is signed, and vouches for it
	signed.Header.Set("X-Amz-Content-Sha256", payload)
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true })
	return signed, signer.SignHTTP(ctx, keys, signed, payload, "s3", region, time.Now())
}
