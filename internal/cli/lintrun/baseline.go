package lintrun

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/cli/atomicfile"
	"github.com/itemgraph/itemgraph/internal/cli/lintconfig"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/lint"
)

// A baseline is a [lint.Baseline] in a file. Its pages' paths are relative to that.
type baseline struct {
	path    string
	content *lint.Baseline
	noted   map[string]note // kept apart until the end, since workers read the content
}

// A note is what is to be recorded of a page.
type note struct {
	faults   lint.Faults
	standing lint.Standing
}

func readBaseline(path string, mayBeNew bool) (*baseline, error) {
	b := &baseline{path: path, content: new(lint.Baseline), noted: map[string]note{}}
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && mayBeNew:
		return b, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; create it with --update-baseline", err)
	case err != nil:
		return nil, err
	}
	b.content, err = lint.ParseBaseline(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func (b *baseline) key(page string) string { return lintconfig.Relative(filepath.Dir(b.path), page) }

func (b *baseline) known(page string) lint.Known { return b.content.Known(b.key(page)) }

// lists is false if there is no baseline.
func (b *baseline) lists(page string) bool { return b != nil && b.content.Lists(b.key(page)) }

func (b *baseline) note(page string, report *lint.Report) {
	b.noted[b.key(page)] = note{report.Faults, report.Standing}
}

// update writes the file, and says what changed. The names are the inputs of the run.
func (b *baseline) update(names []string) (summary string, err error) {
	var folders []string
	for _, name := range names {
		if isFolder(name) {
			folders = append(folders, strings.TrimPrefix(b.key(name)+"/", "./"))
		}
	}
	removed := b.content.Forget(func(key string) bool { return b.isDeleted(key, folders) })
	for key, n := range b.noted {
		b.content.Record(key, n.faults, n.standing)
	}
	summary = fmt.Sprintf("pages recorded in %s: %d", b.path, len(b.noted))
	if removed > 0 {
		summary += fmt.Sprintf(", deleted pages removed: %d", removed)
	}
	return summary, atomicfile.Write(b.path, b.content.Bytes())
}

// isDeleted reports whether a page's file is gone from a folder that is still there, or from under one that was
// checked. A folder that is missing altogether may be a part of the site that has not been built this time.
func (b *baseline) isDeleted(key string, checked []string) bool {
	_, isNoted := b.noted[key]
	if isNoted || strings.Contains(key, "://") || filepath.Base(key) == input.Stdin {
		return false
	}
	path := filepath.Join(filepath.Dir(b.path), filepath.FromSlash(key))
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	isUnder := func(folder string) bool {
		rest, ok := strings.CutPrefix(key, folder)
		return ok && filepath.IsLocal(rest)
	}
	return isFolder(filepath.Dir(path)) || slices.ContainsFunc(checked, isUnder)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
