package batch

import (
	"context"
	"io"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// A store is a batch's folder, on disk or in S3. Names have forward slashes.
type store interface {
	read(name string) ([]byte, error) // the error for a missing file is fs.ErrNotExist
	exists(name string) (bool, error)
	// list returns the files at the top whose names have a prefix. It may miss those made since the run began.
	list(prefix string) ([]string, error)
	create() (draft, error)
	writeNew(name string, data []byte) error // leaves a file of that name as it is, with fs.ErrExist
	remove(name string) error                // a missing file is no error
	close()
}

// A draft is a file that gets its name, and appears in its store, only when it is committed.
type draft interface {
	io.Writer
	commit(name string) error
	discard() // does no harm after commit
}

func openStore(ctx context.Context, location string, client *fetch.Client) (store, error) {
	if fetch.IsS3(location) {
		return &bucketStore{ctx, s3.For(client), strings.TrimRight(location, "/") + "/"}, nil
	}

	return openFolder(location)
}

func write(s store, name string, data []byte) error {
	file, err := s.create()
	if err != nil {
		return err
	}
	defer file.discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.commit(name)
}
