package batch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/cli/atomicfile"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// A store is a batch's folder, on disk or in S3. Names have forward slashes.
type store interface {
	read(name string) ([]byte, error) // the error for a missing file is fs.ErrNotExist
	exists(name string) (bool, error)
	create(name string) (pendingFile, error)
	// sweep removes what killed runs left of the files that it is asked about.
	sweep(ours func(name string) bool)
}

// A pendingFile appears in its store only when it is committed.
type pendingFile interface {
	io.Writer
	Commit() error
	Discard()
}

func openStore(ctx context.Context, location string, client *fetch.Client) (store, error) {
	if fetch.IsS3(location) {
		return &bucketStore{ctx, client.S3(), strings.TrimSuffix(location, "/") + "/"}, nil
	}
	if strings.Contains(location, "://") {
		return nil, errors.New("the output must be a folder or an s3:// URL")
	}
	return folderStore(location), os.MkdirAll(filepath.Join(location, reportFolder), 0o777)
}

func write(s store, name string, data []byte) error {
	file, err := s.create(name)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Commit()
}

type folderStore string

func (f folderStore) path(name string) string {
	return filepath.Join(string(f), filepath.FromSlash(name))
}

func (f folderStore) read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

func (f folderStore) exists(name string) (bool, error) {
	_, err := os.Stat(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func (f folderStore) create(name string) (pendingFile, error) { return atomicfile.Create(f.path(name)) }

func (f folderStore) sweep(ours func(string) bool) {
	for _, folder := range []string{"", reportFolder + "/"} {
		entries, _ := os.ReadDir(f.path(folder)) // leftovers only waste space
		for _, entry := range entries {
			if target := atomicfile.Target(entry.Name()); target != "" && ours(folder+target) {
				os.Remove(f.path(folder + entry.Name()))
			}
		}
	}
}

type bucketStore struct {
	ctx    context.Context
	client *s3.Client
	prefix string
}

func (b *bucketStore) read(name string) ([]byte, error) { return b.client.Get(b.ctx, b.prefix+name) }

func (b *bucketStore) exists(name string) (bool, error) { return b.client.Exists(b.ctx, b.prefix+name) }

func (b *bucketStore) sweep(func(string) bool) {}

// create spools to disk, so that an upload can be retried and needs little memory.
func (b *bucketStore) create(name string) (pendingFile, error) {
	spool, err := os.CreateTemp("", "itemgraph-")
	if err == nil {
		os.Remove(spool.Name()) // where the system allows it, a killed run then leaves nothing
	}
	return &upload{spool, b, name}, err
}

type upload struct {
	*os.File
	store *bucketStore
	name  string
}

func (u *upload) Commit() error {
	size, err := u.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return u.store.client.Put(u.store.ctx, u.store.prefix+u.name, io.NewSectionReader(u.File, 0, size))
}

func (u *upload) Discard() {
	u.Close()
	os.Remove(u.Name())
}
