// Package s3 reads and writes objects in Amazon S3, and in services like it, through AWS's SDK.
//
// A location is s3://BUCKET/KEY as users write it. The SDK makes one attempt at each call. A [fetch.Client] times,
// paces and repeats those, as it does requests to the web, so the same flags rule both.
//
// Nothing is set up, and no AWS setting is read, before the first call.
package s3

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	service "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// A Client stores, lists and removes objects, and reads them for its [fetch.Client].
type Client struct {
	PartSize int64 // of an upload; 0 for the default

	web     *fetch.Client
	mutex   sync.Mutex
	account *account
	regions sync.Map // for each bucket that is not in the account's region, the SDK's client for its own
}

// For returns the client that belongs to a [fetch.Client]. The first call lets that one read s3 URLs,
// and must come before it is used.
func For(web *fetch.Client) *Client {
	if web.S3 == nil {
		web.S3 = &Client{web: web}
	}
	return web.S3.(*Client)
}

// A call is one operation of the SDK.
type call func(*service.Client) error

// do repeats a call for as long as that may help.
func (c *Client) do(ctx context.Context, bucket string, call call) error {
	return c.web.Repeat(ctx, bucket, func() error { return c.attempt(ctx, bucket, call) })
}

// attempt makes a call. If the bucket proves to be in another region, it makes it again there.
func (c *Client) attempt(ctx context.Context, bucket string, call call) error {
	account, err := c.load(ctx)
	if err != nil {
		return err
	}
	api := account.api
	if learned, ok := c.regions.Load(bucket); ok {
		api = learned.(*service.Client)
	}
	err = call(api)
	if region := rightRegion(err); region != "" && region != api.Options().Region {
		api = service.New(api.Options(), func(o *service.Options) { o.Region = region })
		c.regions.Store(bucket, api)
		err = call(api)
	}
	return account.explain(err)
}

// rightRegion returns the region that a refusal names, if S3 gives it at the wrong region's host or to a
// signature for that.
func rightRegion(err error) string {
	response := responseOf(err)
	if response == nil {
		return ""
	}
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusBadRequest:
		return response.Header.Get(regionHeader)
	}
	return ""
}

func (c *Client) load(ctx context.Context) (*account, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.account != nil {
		return c.account, nil
	}
	account, err := loadAccount(ctx, c.web)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), &SetupError{err})
	}
	c.account = account
	return account, nil
}
