package s3

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"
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

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// Put stores an object, which appears only when it is whole.
func (c *Client) Put(ctx context.Context, location string, content *io.SectionReader) error {
	partSize := max(cmp.Or(c.PartSize, defaultPartSize), content.Size()/maxParts+1)
	if content.Size() > partSize {
		return c.putInParts(ctx, location, content, partSize)
	}
	_, err := c.put(ctx, Request{Location: location, Header: http.Header{}, Body: content})
	return err
}

// PutNew stores a small object unless there is one, in which case the error is [io/fs.ErrExist].
// A service that has no conditional writes replaces it.
func (c *Client) PutNew(ctx context.Context, location string, data []byte) error {
	ifMissing := http.Header{"If-None-Match": {"*"}}
	_, err := c.put(ctx, Request{Location: location, Header: ifMissing, Body: inMemory(data)})
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Status == http.StatusNotImplemented {
		return c.Put(ctx, location, inMemory(data))
	}
	return err
}

// put sends an object or a part, with the checksum by which the service refuses one that was harmed on the way.
func (c *Client) put(ctx context.Context, request Request) (etag string, err error) {
	sum := md5.New()
	if _, err := io.Copy(sum, io.NewSectionReader(request.Body, 0, request.Body.Size())); err != nil {
		return "", err
	}
	request.Method = http.MethodPut
	request.Header.Set("Content-MD5", base64.StdEncoding.EncodeToString(sum.Sum(nil)))
	header, _, err := c.do(ctx, request)
	return header.Get("ETag"), err
}

func (c *Client) putInParts(ctx context.Context, location string, content *io.SectionReader, partSize int64) error {
	begin := Request{Method: http.MethodPost, Location: location, Query: url.Values{"uploads": {""}}}
	_, reply, err := c.do(ctx, begin)
	if err != nil {
		return err
	}
	var started struct {
		ID string `xml:"UploadId"`
	}
	if err := xml.Unmarshal(reply, &started); err != nil {
		return err
	}
	upload := url.Values{"uploadId": {started.ID}}
	parts, err := c.putParts(ctx, location, started.ID, content, partSize)
	if err == nil {
		complete := Request{Method: http.MethodPost, Location: location, Query: upload, Body: inMemory(parts)}
		_, _, err = c.do(ctx, complete)
	}
	if err != nil {
		// Parts that are left behind cost money, so they are removed even after Ctrl-C.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abortTimeout)
		defer cancel()
		_, _, _ = c.do(ctx, Request{Method: http.MethodDelete, Location: location, Query: upload})
	}
	return err
}

// putParts returns the list of the parts that it has sent, as XML.
func (c *Client) putParts(
	ctx context.Context, location, id string, content *io.SectionReader, size int64,
) ([]byte, error) {
	type part struct {
		PartNumber int
		ETag       string
	}
	var list struct {
		XMLName xml.Name `xml:"http://s3.amazonaws.com/doc/2006-03-01/ CompleteMultipartUpload"`
		Part    []part
	}
	for offset := int64(0); offset < content.Size(); offset += size {
		number := len(list.Part) + 1
		etag, err := c.put(ctx, Request{
			Location: location,
			Query:    url.Values{"uploadId": {id}, "partNumber": {strconv.Itoa(number)}},
			Header:   http.Header{},
			Body:     io.NewSectionReader(content, offset, min(size, content.Size()-offset)),
		})
		if err != nil {
			return nil, err
		}
		list.Part = append(list.Part, part{number, etag})
	}
	return xml.Marshal(list)
}
