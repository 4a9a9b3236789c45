package batch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A source is an open archive.
type source struct {
	*bufio.Reader
	io.Closer
	size  int64    // -1 if it is not known
	stamp string   // "" if nothing but its bytes can tell that it has changed
	file  *os.File // if it can be read twice
}

var errUnchanged = errors.New("the archive has not changed")

// open starts to read an archive, unless it still has a stamp that it had. Then the error is errUnchanged.
func open(ctx context.Context, a *archive, client *fetch.Client, stamp string) (s *source, err error) {
	if a.remote {
		s, err = openRemote(ctx, a.input, client, stamp)
	} else {
		s, err = openFile(a.input)
	}
	switch {
	case err == errUnchanged:
		return nil, err
	case err != nil:
		return nil, input.NewInputError(err)
	case stamp != "" && s.stamp == stamp:
		s.Close()
		return nil, errUnchanged
	}
	return s, nil
}

func openRemote(ctx context.Context, address string, client *fetch.Client, stamp string) (*source, error) {
	request := fetch.Request{URL: address, Postpone: true}
	_, version, _ := strings.Cut(stamp, " ")
	if _, err := http.ParseTime(version); err == nil {
		// If-Modified-Since would miss a file that was replaced by an older one, or within the second.
		if stampByHead(ctx, address, client) == stamp {
			return nil, errUnchanged
		}
	} else if version != "" {
		request.Header = http.Header{"If-None-Match": {version}}
	}
	download, err := client.Download(ctx, request)
	if request.Header != nil && isNotModified(err) {
		return nil, errUnchanged
	}
	if err != nil {
		return nil, err
	}
	return &source{
		Reader: bufio.NewReaderSize(download, sampleSize),
		Closer: download,
		size:   download.Size,
		stamp:  remoteStamp(download.Size, download.Version),
	}, nil
}

// remoteStamp joins a file's size and its ETag or date. A size alone is no stamp.
func remoteStamp(size int64, version string) string {
	if version == "" {
		return ""
	}
	return fmt.Sprint(size, " ", version)
}

func stampByHead(ctx context.Context, address string, client *fetch.Client) string {
	asStored := http.Header{"Accept-Encoding": {"identity"}}
	request := fetch.Request{URL: address, Method: http.MethodHead, Header: asStored, Postpone: true}
	response, err := client.Do(ctx, request)
	if err != nil {
		return "" // the download will tell why
	}
	defer response.Body.Close()
	return remoteStamp(response.ContentLength, response.Header.Get("Last-Modified"))
}

func isNotModified(err error) bool {
	status, ok := errors.AsType[*unpack.StatusError](err)
	return ok && status.Code == http.StatusNotModified
}

// Times are too coarse to show a change made just after a file was written. A small file needs no stamp:
// it is quickly read. A large one takes so long to write and extract that such a change comes at a later time.
const smallestStamped = 4 << 20

func openFile(name string) (*source, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	s := &source{Reader: bufio.NewReaderSize(file, sampleSize), Closer: file, size: -1}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		s.file = file
		s.size = info.Size()
	}
	if s.size >= smallestStamped {
		s.stamp = fileStamp(file)
	}
	return s, nil
}

// A digester gives the digest of what is written to it: 64 bits of XXH3, which costs next to nothing.
// The chance that two of a million archives share one is 1 in 37 million.
type digester struct{ *xxh3.Hasher }

func newDigester() digester { return digester{xxh3.New()} }

func (d digester) String() string { return fmt.Sprintf("%016x", d.Sum64()) }

// digestOf reads a whole file, without moving its position.
func digestOf(ctx context.Context, file *os.File) (string, error) {
	const step = 16 << 20 // between looks at the context
	digest := newDigester()
	for offset := int64(0); ctx.Err() == nil; offset += step {
		n, err := io.Copy(digest, io.NewSectionReader(file, offset, step))
		if err != nil || n < step {
			return digest.String(), err
		}
	}
	return "", ctx.Err()
}
