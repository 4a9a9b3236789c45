package input

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// walk visits the files under a folder in lexical order, and reports whether it reached the end.
// It follows links only to files. What it passes over is visited with a [Skip].
func walk(folder string, visit func(path string, err error) bool) bool {
	entries, err := os.ReadDir(folder)
	if err != nil && !visit(folder, err) {
		return false
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		var more bool
		switch {
		case isHidden(entry.Name()):
			more = visit(path, skippedHidden)
		case entry.IsDir():
			more = walk(path, visit)
		case isFile(path, entry):
			more = visit(path, nil)
		default:
			more = visit(path, skippedSpecial)
		}
		if !more {
			return false
		}
	}
	return true
}

// isFile counts a dangling link as a file, so that it fails as one.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

func (in *Inputs) folderPages(folder root, yield func(*Page) bool) bool {
	return walk(folder.label, func(path string, err error) bool {
		if err != nil {
			return yield(Failed(path, err))
		}
		relative, _ := filepath.Rel(folder.label, path) // the path starts with the folder's
		open := func() (io.ReadCloser, int64, error) {
			file, size, err := openFile(path)
			if err != nil {
				return nil, 0, err
			}
			return countingReader{file, &in.read}, size, nil
		}
		return in.memberPages(folder, member{label: path, path: filepath.ToSlash(relative), open: open}, yield)
	})
}
