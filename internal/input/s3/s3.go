// Package s3 reads and writes objects in Amazon S3, and in services like it.
package s3

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// Is reports whether an input or output is an s3 URL.
func Is(location string) bool { return strings.HasPrefix(location, "s3://") }

// A Client connects on its first use.
type Client struct {
	Retries int

	once      sync.Once
	client    *minio.Client
	anonymous bool
	err       error
}

// object returns the S3 client, set up from the variables that AWS's own tools read, and a URL's parts.
func (c *Client) object(location string) (client *minio.Client, bucket, key string, err error) {
	c.once.Do(func() { c.err = c.connect() })
	bucket, key, _ = strings.Cut(strings.TrimPrefix(location, "s3://"), "/")
	return c.client, bucket, key, c.err
}

func (c *Client) connect() error {
	custom := cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"))
	endpoint, err := url.Parse(cmp.Or(custom, "https://s3.amazonaws.com"))
	if err != nil || endpoint.Host == "" {
		return errors.New("AWS_ENDPOINT_URL is not a URL")
	}
	providers := []credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}}
	// A machine's role is for AWS alone: its token must not go to another service.
	if custom == "" && !strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "true") {
		providers = append(providers, &credentials.IAM{})
	}
	keys := credentials.NewChainCredentials(providers)
	c.client, err = minio.New(endpoint.Host, &minio.Options{
		Creds: keys, Secure: endpoint.Scheme == "https", MaxRetries: c.Retries + 1,
		Region: cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
	})
	if err != nil {
		return err
	}
	found, err := keys.GetWithContext(c.client.CredContext())
	c.anonymous = found.SignerType.IsAnonymous()
	return err
}

// SignedURL lets an object be read as any other download is, with the same resuming and backing off.
func (c *Client) SignedURL(ctx context.Context, location string) (string, error) {
	client, bucket, key, err := c.object(location)
	if err != nil {
		return "", err
	}
	if c.anonymous {
		address := client.EndpointURL()
		if address.Path = "/" + bucket + "/" + key; address.Host == "s3.amazonaws.com" && !strings.Contains(bucket, ".") {
			address.Host, address.Path = bucket+"."+address.Host, "/"+key // this form finds the bucket's region
		}
		return address.String(), nil
	}
	signed, err := client.PresignedGetObject(ctx, bucket, key, time.Hour, nil)
	if err != nil {
		return "", err
	}
	return signed.String(), nil
}

// Get returns a small object, or an error that is [os.ErrNotExist].
func (c *Client) Get(ctx context.Context, location string) ([]byte, error) {
	client, bucket, key, err := c.object(location)
	if err != nil {
		return nil, err
	}
	object, err := client.GetObject(ctx, bucket, key, minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	defer object.Close()
	data, err := io.ReadAll(object)
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, os.ErrNotExist
	}
	return data, err
}

// Put stores an object, which appears only when it is whole.
func (c *Client) Put(ctx context.Context, location string, content *io.SectionReader) error {
	client, bucket, key, err := c.object(location)
	if err == nil {
		_, err = client.PutObject(ctx, bucket, key, content, content.Size(), minio.PutObjectOptions{})
	}
	return err
}

// Exists reports whether there is an object at a location.
func (c *Client) Exists(ctx context.Context, location string) (bool, error) {
	client, bucket, key, err := c.object(location)
	if err == nil {
		_, err = client.StatObject(ctx, bucket, key, minio.StatObjectOptions{})
	}
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return false, nil
	}
	return err == nil, err
}
