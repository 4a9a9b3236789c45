package s3

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	service "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

const (
	defaultPartSize = 64 << 20
	maxParts        = 10_000 // S3's limit
	abortTimeout    = 10 * time.Second
)

// A Spool gathers an object on disk, so that its upload can be repeated and needs little memory.
type Spool struct {
	file *os.File
	size int64
}

// NewSpool starts an empty spool in the folder for temporary files.
func NewSpool() (*Spool, error) {
	file, err := os.CreateTemp("", "itemgraph-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name()) // where the system allows it, a killed run then leaves nothing
	return &Spool{file: file}, nil
}

func (s *Spool) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.size += int64(n)
	return n, err
}

// Content returns what has been written.
func (s *Spool) Content() *io.SectionReader { return io.NewSectionReader(s.file, 0, s.size) }

// Discard frees the spool's space.
func (s *Spool) Discard() {
	s.file.Close()
	os.Remove(s.file.Name())
}

// An Upload is an object that appears only when it is committed. Its errors name it.
type Upload struct {
	*Spool
	Replaces []byte // the start of the object that has the location now

	ctx      context.Context
	client   *Client
	location string
}

// Create starts an object. Any that has the location stays as it is until Commit.
func (c *Client) Create(ctx context.Context, location string) (*Upload, error) {
	replaces, err := c.lookAtOutput(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	spool, err := NewSpool()
	return &Upload{spool, replaces, ctx, c, location}, err
}

// Commit sends the object.
func (u *Upload) Commit() error {
	if err := u.client.Put(u.ctx, u.location, u.Content()); err != nil {
		return fmt.Errorf("%s: %w", u.location, err)
	}
	return nil
}

// Put stores an object, which appears only when it is whole.
func (c *Client) Put(ctx context.Context, location string, content *io.SectionReader) error {
	partSize := max(cmp.Or(c.PartSize, defaultPartSize), content.Size()/maxParts+1)
	if content.Size() > partSize {
		return c.putInParts(ctx, location, content, partSize)
	}
	return c.putWhole(ctx, location, content, nil)
}

// PutNew stores a small object unless there is one, in which case the error is [fs.ErrExist].
// A service that has no conditional writes replaces it.
func (c *Client) PutNew(ctx context.Context, location string, data []byte) error {
	content := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	err := c.putWhole(ctx, location, content, aws.String("*"))
	switch {
	case hasStatus(err, http.StatusPreconditionFailed):
		return fs.ErrExist
	case hasStatus(err, http.StatusNotImplemented):
		return c.putWhole(ctx, location, content, nil)
	}
	return err
}

// withMD5 adds the one checksum that every service knows, by which it refuses what was harmed on the way.
func withMD5(o *service.Options) {
	o.APIOptions = append(o.APIOptions, smithyhttp.AddContentChecksumMiddleware)
}

func (c *Client) putWhole(ctx context.Context, location string, content *io.SectionReader, ifNoneMatch *string) error {
	bucket, key := fetch.SplitS3(location)
	return c.do(ctx, bucket, func(api *service.Client) error {
		body := io.NewSectionReader(content, 0, content.Size())
		object := &service.PutObjectInput{Bucket: &bucket, Key: &key, Body: body, IfNoneMatch: ifNoneMatch}
		_, err := api.PutObject(ctx, object, withMD5)
		return err
	})
}

func (c *Client) putInParts(ctx context.Context, location string, content *io.SectionReader, partSize int64) error {
	bucket, key := fetch.SplitS3(location)
	var begun *service.CreateMultipartUploadOutput
	err := c.do(ctx, bucket, func(api *service.Client) (err error) {
		begun, err = api.CreateMultipartUpload(ctx, &service.CreateMultipartUploadInput{Bucket: &bucket, Key: &key})
		return err
	})
	if err != nil {
		return err
	}
	part := service.UploadPartInput{Bucket: &bucket, Key: &key, UploadId: begun.UploadId}
	err = c.finishParts(ctx, part, content, partSize)
	if err != nil {
		// Parts that are left behind cost money, so they are removed even after Ctrl-C.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abortTimeout)
		defer cancel()
		abort := &service.AbortMultipartUploadInput{Bucket: &bucket, Key: &key, UploadId: begun.UploadId}
		_ = c.do(ctx, bucket, func(api *service.Client) error {
			_, err := api.AbortMultipartUpload(ctx, abort)
			return err
		})
	}
	return err
}

// finishParts sends the parts of an upload that has begun, and joins them.
func (c *Client) finishParts(
	ctx context.Context, part service.UploadPartInput, content *io.SectionReader, size int64,
) error {
	var sent types.CompletedMultipartUpload
	for offset := int64(0); offset < content.Size(); offset += size {
		part.PartNumber = aws.Int32(int32(len(sent.Parts) + 1))
		err := c.do(ctx, *part.Bucket, func(api *service.Client) error {
			part.Body = io.NewSectionReader(content, offset, min(size, content.Size()-offset))
			stored, err := api.UploadPart(ctx, &part, withMD5)
			if err == nil {
				sent.Parts = append(sent.Parts, types.CompletedPart{PartNumber: part.PartNumber, ETag: stored.ETag})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return c.do(ctx, *part.Bucket, func(api *service.Client) error {
		_, err := api.CompleteMultipartUpload(ctx, &service.CompleteMultipartUploadInput{
			Bucket: part.Bucket, Key: part.Key, UploadId: part.UploadId, MultipartUpload: &sent,
		})
		return err
	})
}
