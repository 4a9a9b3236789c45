package fetch

import (
	"context"
	"sync"

	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// IsS3 reports whether an input or output is an s3 URL.
func IsS3(location string) bool { return s3.Is(location) }

// Is reports whether an input is on another machine.
func Is(input string) bool { return IsHTTP(input) || IsS3(input) }

type s3Clients struct {
	once   sync.Once
	client *s3.Client
}

// S3 returns the client for objects.
func (c *Client) S3() *s3.Client {
	c.s3.once.Do(func() { c.s3.client = &s3.Client{Retries: c.Retries} })
	return c.s3.client
}

// locate returns the http or https URL at which an input is read.
func (c *Client) locate(ctx context.Context, input string) (string, error) {
	if !IsS3(input) {
		return input, nil
	}
	return c.S3().SignedURL(ctx, input)
}
