package batch

import (
	"context"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// A bucketStore is a prefix in S3.
type bucketStore struct {
	ctx    context.Context
	client *s3.Client
	prefix string
}

func (b *bucketStore) read(name string) ([]byte, error) { return b.client.Get(b.ctx, b.prefix+name) }

func (b *bucketStore) exists(name string) (bool, error) { return b.client.Exists(b.ctx, b.prefix+name) }

func (b *bucketStore) remove(name string) error { return b.client.Remove(b.ctx, b.prefix+name) }

func (b *bucketStore) close() {}

func (b *bucketStore) writeNew(name string, data []byte) error {
	return b.client.PutNew(b.ctx, b.prefix+name, data)
}

func (b *bucketStore) list(prefix string) ([]string, error) {
	names, err := b.client.List(b.ctx, b.prefix+prefix)
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], b.prefix)
	}
	return names, err
}

func (b *bucketStore) create() (draft, error) {
	spool, err := s3.NewSpool()
	return &upload{spool, b}, err
}

type upload struct {
	*s3.Spool
	store *bucketStore
}

func (u *upload) commit(name string) error {
	return u.store.client.Put(u.store.ctx, u.store.prefix+name, u.Content())
}

func (u *upload) discard() { u.Discard() }
