// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A File is being written under a temporary name. Its errors name the final one.
type File struct {
	file   *os.File
	path   string
	direct bool // it is a device, a pipe or an open descriptor, which cannot be replaced
}

const suffix = ".partial"

// Create starts a file. Any that has the path stays as it is until Commit.
func Create(path string) (*File, error) {
	f := &File{path: path}
	existing, err := os.Stat(path)
	if err == nil {
		f.direct = !existing.Mode().IsRegular() || isDescriptor(path)
	}
	if f.direct {
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return f, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.path = target
	}
	folder, name := filepath.Split(f.path)
	temporary := filepath.Join(folder, "."+name+"."+rand.Text()[:8]+suffix)
	f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && existing != nil {
		_ = f.file.Chmod(existing.Mode().Perm()) // some file systems have no modes
	}
	return f, f.named(err)
}

// isDescriptor reports whether a path stands for a file that the shell has opened, and may have put data in.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func (f *File) named(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		pathError.Path = f.path
	}
	return err
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.named(err)
}

// Commit puts the file in its place.
func (f *File) Commit() error {
	if f.direct {
		return f.file.Close()
	}
	// Without the sync, a crash could leave the new name on missing data.
	if err := errors.Join(f.named(f.file.Sync()), f.named(f.file.Close())); err != nil {
		return err
	}
	return os.Rename(f.file.Name(), f.path)
}

// Discard removes the file. After Commit it does nothing.
func (f *File) Discard() {
	f.file.Close()
	if !f.direct {
		os.Remove(f.file.Name())
	}
}

// Write replaces a file with data.
func Write(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}
