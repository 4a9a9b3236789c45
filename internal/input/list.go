package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/list"
)

// Archives are what the inputs of a batch come to.
type Archives struct {
	Names   []string         // paths and URLs
	Skipped map[string]int64 // what else their folders hold, by kind

	// NamedBy has, for each URL that a list from the network named, the URL of that list. See [list.Place].
	NamedBy map[string]string
}

// A Listing says how to find archives.
type Listing struct {
	Options
	Prefix    string                 // goes before each line of a list
	StdinFrom string                 // where a list on standard input was read from, if that is known
	Ignore    func(path string) bool // picks the files in folders that are not even counted
}

const (
	notArchive Skip = "files that are not archives"
	unfinished Skip = "archives with a further extension, such as .open"

	maxListSize = 256 << 20 // twenty times that of a whole Common Crawl
)

// Archives expands names into archives. A folder gives those under it. A list,
// which is standard input or ends in .paths or .txt, gives its lines.
func (l *Listing) Archives(ctx context.Context, names []string) (Archives, error) {
	found := Archives{Skipped: map[string]int64{}, NamedBy: map[string]string{}}
	for _, name := range names {
		var err error
		info, _ := os.Stat(name)
		switch kind := extension(name); {
		case info != nil && info.IsDir():
			err = l.addFolder(&found, name)
		case name == Stdin || kind == ".paths" || kind == ".txt":
			err = l.addList(ctx, &found, name)
		default:
			found.Names = append(found.Names, name)
		}
		if err != nil {
			return Archives{}, err
		}
	}
	return found, nil
}

func (l *Listing) addFolder(found *Archives, folder string) (failure error) {
	walk(folder, func(path string, err error) bool {
		skip, skipped := err.(Skip)
		switch {
		case err != nil && !skipped:
			failure = fmt.Errorf("%s: %w", path, withoutPath(err))
		case !skipped && holdsRecords(path):
			found.Names = append(found.Names, path)
		case l.Ignore != nil && l.Ignore(path):
		case skipped:
			found.Skipped[string(skip)]++
		case holdsRecords(strings.TrimSuffix(path, filepath.Ext(path))):
			// A crawler or a download renames it when it is whole, and it would then be done a second time.
			found.Skipped[string(unfinished)]++
		case isArchiveFile(path):
			found.Names = append(found.Names, path)
		default:
			found.Skipped[string(notArchive)]++
		}
		return failure == nil
	})
	return failure
}

func (l *Listing) addList(ctx context.Context, found *Archives, name string) error {
	if err := l.readList(ctx, found, name); err != nil {
		return fmt.Errorf("%s: %w", Label(name), withoutPath(err))
	}
	return nil
}

func (l *Listing) readList(ctx context.Context, found *Archives, name string) error {
	in := &Inputs{Options: l.Options}
	file, _, err := in.open(ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	content := &io.LimitedReader{R: compress.NewReader(file), N: maxListSize + 1}
	locator := list.Locator{List: name, Prefix: l.Prefix}
	if name == Stdin {
		locator.List = cmp.Or(l.StdinFrom, Stdin)
	}
	for row, err := range list.Rows(list.Text(content), name) {
		switch {
		case err != nil:
			return err
		case row.Err != nil:
			return fmt.Errorf("line %d: %w", row.Line, row.Err)
		case row.Length > 0:
			return errors.New("it is an index of records, not a list of archives; read it with itemgraph --from")
		case row.Path == "" && row.URL == "":
			found.Skipped["lines that name no archive"]++
			continue
		}
		place, err := locator.Locate(row)
		if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
		found.Names = append(found.Names, place.Name)
		if place.NamedBy != "" {
			found.NamedBy[place.Name] = place.NamedBy
		}
	}
	if content.N == 0 {
		return fmt.Errorf("a list may have at most %d bytes", maxListSize)
	}
	return nil
}

// holdsRecords reports whether a name is that of an archive, or of a WACZ file, which holds archives.
func holdsRecords(name string) bool { return isArchiveName(name) || extension(name) == ".wacz" }

// ArchiveStem returns a file name without the extensions of an archive and of its compression.
func ArchiveStem(name string) string {
	stem, _ := compress.CutExtension(name)
	if holdsRecords(name) {
		return strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	return stem
}
