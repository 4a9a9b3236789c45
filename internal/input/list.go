package input

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/limit"
)

// ListArchives expands names into archives. A folder gives those under it. A list,
// which is standard input or ends in .paths or .txt, gives its lines after a prefix.
func ListArchives(ctx context.Context, names []string, prefix string, options Options) (archives []string, err error) {
	in := &Inputs{Options: options}
	for _, name := range names {
		info, _ := os.Stat(name)
		switch kind := extension(name); {
		case name == Stdin || kind == ".paths" || kind == ".txt":
			var listed []string
			listed, err = in.readList(ctx, name, prefix)
			archives = append(archives, listed...)
		case info != nil && info.IsDir():
			walk(name, func(path string, walkErr error) bool {
				if _, skipped := walkErr.(Skip); !skipped && walkErr != nil {
					err = walkErr
				} else if !skipped && isArchiveName(path) {
					archives = append(archives, path)
				}
				return err == nil
			})
		default:
			archives = append(archives, name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label(name), withoutPath(err))
		}
	}
	return archives, nil
}

func (in *Inputs) readList(ctx context.Context, name, prefix string) (paths []string, err error) {
	file, _, err := in.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var raw, text bytes.Buffer
	if err := body.Read(&raw, file, "", limit.Set{}); err != nil {
		return nil, err
	}
	if err := body.Read(&text, &raw, body.Coding(raw.Bytes()), limit.Set{}); err != nil {
		return nil, err
	}
	for line := range strings.FieldsFuncSeq(string(decode.Page(text.Bytes(), "").Bytes), func(r rune) bool { return r == '\n' || r == '\r' }) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case prefix != "" && !fetch.Is(line):
			paths = append(paths, strings.TrimSuffix(prefix, "/")+"/"+strings.TrimPrefix(line, "/"))
		default:
			paths = append(paths, line)
		}
	}
	return paths, nil
}

// Fingerprint identifies the one archive of the inputs by its size and its start, wherever it is kept.
func (in *Inputs) Fingerprint(ctx context.Context) (fingerprint string, size int64, err error) {
	const sample = 16 << 10 // several records, with their unique identifiers
	file, size, err := in.open(ctx, in.inputs[0].name)
	if err != nil {
		return "", 0, &InputError{withoutPath(err)}
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, sample)); err != nil {
		return "", 0, &InputError{withoutPath(err)}
	}
	return fmt.Sprintf("%d-%.12x", size, hash.Sum(nil)), max(size, 0), nil
}
