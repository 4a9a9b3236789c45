package input

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

const skippedFile Skip = "files that are not HTML"

// walk visits the files under a folder in lexical order, and reports whether it
// reached the end. It leaves out hidden files and folders, and follows links only to files.
func walk(folder string, visit func(path string, err error) bool) bool {
	entries, err := os.ReadDir(folder)
	if err != nil && !visit(folder, err) {
		return false
	}
	for _, entry := range entries {
		path, mode, more := filepath.Join(folder, entry.Name()), entry.Type(), true
		if mode&fs.ModeSymlink != 0 {
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				mode = 0 // a dangling link fails as a file
			}
		}
		switch {
		case strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".well-known":
		case mode.IsDir():
			more = walk(path, visit)
		case mode.IsRegular():
			more = visit(path, nil)
		default:
			more = visit(path, Skip("links to folders and special files"))
		}
		if !more {
			return false
		}
	}
	return true
}

func (in *Inputs) folderPages(ctx context.Context, root string, yield func(*Page) bool) bool {
	return walk(root, func(path string, err error) bool {
		switch {
		case err != nil:
			return yield(Failed(path, err))
		case isArchiveName(path):
			return in.archivePages(ctx, path, yield)
		}
		p := in.newPage(path)
		p.source = unpack.Source{Name: path, Unlabelled: sniff.ByName(path) != sniff.Page}
		p.notHTML = skippedFile
		if in.Base != "" {
			p.source.Address = addressOf(in.Base, root, path)
		} else {
			p.Name = path
		}
		p.fetch = func(ctx context.Context, p *Page) error { return in.readFile(ctx, p, path) }
		return yield(p)
	})
}

// addressOf maps a file to where a server would offer it, given the address of the folder's root.
func addressOf(base, root, file string) string {
	relative, _ := filepath.Rel(root, file)
	relative, _ = compress.CutExtension(filepath.ToSlash(relative))
	base = base[:strings.IndexAny(base+"?", "?#")]
	return strings.TrimSuffix(base, "/") + "/" + weburl.EscapePath(relative)
}
