package input

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

const skippedFile Skip = "files that are not HTML"

// extension returns the lower-case extension of a file or URL, under any for compression.
func extension(name string) string {
	if fetch.IsHTTP(name) {
		name = name[:strings.IndexAny(name+"?", "?#")]
	}
	stem, _ := body.CutExtension(name)
	return strings.ToLower(path.Ext(stem))
}

func isArchiveName(name string) bool { return extension(name) == ".warc" }

func isPageName(name string) bool {
	switch extension(name) {
	case ".html", ".htm", ".xhtml", ".shtml":
		return true
	}
	return false
}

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
			return yield(failed(path, err))
		case isArchiveName(path):
			return in.archivePages(ctx, path, yield)
		}
		p := &Page{Label: path, Name: path, Encoding: in.Encoding}
		if in.Base != "" {
			p.Name, p.Address = "", addressOf(in.Base, root, path)
		}
		p.load = func(ctx context.Context, p *Page) error {
			if !isPageName(path) && !startsLikeHTML(path) {
				return skippedFile
			}
			return in.readFile(ctx, p, path)
		}
		return yield(p)
	})
}

// addressOf maps a file to where a server would offer it, given the address of the folder's root.
func addressOf(base, root, file string) string {
	relative, _ := filepath.Rel(root, file)
	relative, _ = body.CutExtension(filepath.ToSlash(relative))
	base = base[:strings.IndexAny(base+"?", "?#")]
	return strings.TrimSuffix(base, "/") + "/" + weburl.EscapePath(relative)
}

// startsLikeHTML finds the pages that a mirror saved under names such as "about" or "item.php?id=7".
func startsLikeHTML(path string) bool {
	switch extension(path) {
	case ".md", ".svg", ".vue", ".xml", ".txt":
		return false // these may start with a tag or a comment
	}
	file, err := os.Open(path)
	if err != nil {
		return true // so that the failure is reported
	}
	defer file.Close()
	var start [body.SniffLength]byte
	n, _ := io.ReadFull(file, start[:])
	return body.LooksLikeHTML(start[:n])
}
