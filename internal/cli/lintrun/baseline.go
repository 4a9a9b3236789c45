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

	met    map[string]bool // the pages that the run came to, whether or not it could read them
	absent map[string]bool // those that are gone or missing
}

// A note is what is to be recorded of a page.
type note struct {
	faults   lint.Faults
	standing lint.Standing
}

func readBaseline(path string, mayBeNew bool) (*baseline, error) {
	b := &baseline{path: path, content: new(lint.Baseline), noted: map[string]note{}}
	b.met = map[string]bool{}
	b.absent = map[string]bool{}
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

// update writes the file, and says what changed.
func (b *baseline) update() (summary string, err error) {
	removed := b.content.Forget(func(key string) bool { return b.absent[key] || b.isDeleted(key) })
	for key, n := range b.noted {
		b.content.Record(key, n.faults, n.standing)
	}
	summary = fmt.Sprintf("pages recorded in %s: %d", b.path, len(b.noted))
	if removed > 0 {
		summary += fmt.Sprintf(", deleted pages removed: %d", removed)
	}
	return summary, atomicfile.Write(b.path, b.content.Bytes())
}

// isDeleted reports whether a page's file is gone from a folder that is still there. A folder that is missing
// altogether may be a part of the site that has not been built this time.
func (b *baseline) isDeleted(key string) bool {
	return !b.met[key] && b.lacksFile(key) && isFolder(filepath.Dir(b.pathOf(key)))
}

func (b *baseline) lacksFile(key string) bool {
	if isURL(key) || filepath.Base(key) == input.Stdin {
		return false
	}
	_, err := os.Stat(b.pathOf(key))
	return errors.Is(err, fs.ErrNotExist)
}

func isURL(key string) bool { return strings.Contains(key, "://") }

func (b *baseline) pathOf(key string) string {
	return filepath.Join(filepath.Dir(b.path), filepath.FromSlash(key))
}

// missing returns the paths and URLs of the pages that the run would have met if they were still there:
// those under a folder among the names, and those that a site covers.
func (b *baseline) missing(names []string, siteCovers func(url string) bool) (pages []string) {
	var folders []string
	for _, name := range names {
		if isFolder(name) {
			folders = append(folders, strings.TrimPrefix(b.key(name)+"/", "./"))
		}
	}
	for _, key := range b.content.Pages() {
		isUnder := func(folder string) bool {
			rest, ok := strings.CutPrefix(key, folder)
			return ok && filepath.IsLocal(rest)
		}
		switch {
		case b.met[key]:
		case isURL(key) && siteCovers(key):
			pages = append(pages, key)
		case slices.ContainsFunc(folders, isUnder) && b.lacksFile(key):
			pages = append(pages, b.pathOf(key))
		}
	}
	return pages
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
