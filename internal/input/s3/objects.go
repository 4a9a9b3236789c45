package s3

import (
	"context"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	service "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// Get returns a small object, or [fs.ErrNotExist].
func (c *Client) Get(ctx context.Context, location string) ([]byte, error) {
	data, err := c.get(ctx, location, "")
	if isMissingObject(err) {
		return nil, fs.ErrNotExist
	}
	return data, err
}

func (c *Client) get(ctx context.Context, location, byteRange string) (data []byte, err error) {
	bucket, key := fetch.SplitS3(location)
	err = c.do(ctx, bucket, func(api *service.Client) error {
		object, err := api.GetObject(ctx, &service.GetObjectInput{Bucket: &bucket, Key: &key, Range: optional(byteRange)})
		if err != nil {
			return err
		}
		defer object.Body.Close()
		data, err = io.ReadAll(object.Body)
		return err
	})
	return data, err
}

// Exists reports whether there is an object at a location.
func (c *Client) Exists(ctx context.Context, location string) (bool, error) {
	bucket, key := fetch.SplitS3(location)
	err := c.do(ctx, bucket, func(api *service.Client) error {
		_, err := api.HeadObject(ctx, &service.HeadObjectInput{Bucket: &bucket, Key: &key})
		return err
	})
	if isMissingObject(err) {
		return false, nil
	}
	return err == nil, err
}

// Remove deletes an object, if there is one.
func (c *Client) Remove(ctx context.Context, location string) error {
	bucket, key := fetch.SplitS3(location)
	err := c.do(ctx, bucket, func(api *service.Client) error {
		_, err := api.DeleteObject(ctx, &service.DeleteObjectInput{Bucket: &bucket, Key: &key})
		return err
	})
	if isMissingObject(err) {
		return nil
	}
	return err
}

// List returns the locations that start with a prefix and have no slash after it.
func (c *Client) List(ctx context.Context, prefix string) (locations []string, err error) {
	bucket, key := fetch.SplitS3(prefix)
	query := &service.ListObjectsV2Input{Bucket: &bucket, Prefix: &key, Delimiter: aws.String("/")}
	for {
		var page *service.ListObjectsV2Output
		err := c.do(ctx, bucket, func(api *service.Client) (err error) {
			page, err = api.ListObjectsV2(ctx, query)
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			locations = append(locations, "s3://"+bucket+"/"+aws.ToString(object.Key))
		}
		query.ContinuationToken = page.NextContinuationToken
		if aws.ToString(query.ContinuationToken) == "" {
			return locations, nil
		}
	}
}

// lookAtOutput returns the start of what an upload would replace, if that may be read. It also finds, before any
// work is done for it, why an object could never be stored: a bad location, bad credentials or a missing bucket.
func (c *Client) lookAtOutput(ctx context.Context, location string) ([]byte, error) {
	if bucket, key := fetch.SplitS3(location); bucket == "" || key == "" || strings.HasSuffix(key, "/") {
		return nil, errBadLocation
	}
	data, err := c.get(ctx, location, "bytes=0-262143") // which covers the first block of a compressed file
	code := codeOf(err)
	isEmpty := hasStatus(err, http.StatusRequestedRangeNotSatisfiable)
	if isEmpty || isMissingObject(err) || code == "AccessDenied" || code == "InvalidObjectState" {
		return nil, nil
	}
	return data, err
}
