package batch

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
)

// A folderStore is a folder on disk, which several runs may share.
//
// A run locks its own drafts and nothing else, so a stalled run holds up no other. They are named
// .batch-RUN.N.partial, and their lock is .batch-RUN.partial. The system frees that lock when the run dies,
// which tells the next one that it may remove the drafts.
type folderStore struct {
	root   string
	names  []string // what the top held when the run began, sorted
	drafts atomic.Int64

	mutex sync.Mutex
	run   string       // "" before the first draft, so that a finished folder need not be writable
	lock  *flock.Flock // on the run's drafts
}

const (
	draftPrefix = ".batch-"
	draftSuffix = ".partial"
)

func openFolder(root string) (*folderStore, error) {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	f := &folderStore{root: root}
	for _, entry := range entries {
		f.names = append(f.names, entry.Name())
	}
	f.sweep()
	return f, nil
}

// sweep removes the drafts of runs that were killed.
func (f *folderStore) sweep() {
	drafts, _ := f.list(draftPrefix)
	for _, name := range drafts {
		run, _, _ := strings.Cut(strings.TrimPrefix(name, draftPrefix), ".")
		if !strings.HasSuffix(name, draftSuffix) {
			continue
		}
		lock := f.lockOf(run, os.O_RDWR)
		if free, err := lock.TryLock(); free || errors.Is(err, fs.ErrNotExist) {
			removeAndUnlock(f.path(name), lock)
		}
	}
}

func (f *folderStore) lockOf(run string, flag int) *flock.Flock {
	return flock.New(f.path(draftPrefix+run+draftSuffix), flock.SetFlag(flag), flock.SetPermissions(0o666))
}

// removeAndUnlock keeps the lock for as long as it can. Windows removes no file that is open.
func removeAndUnlock(path string, lock *flock.Flock) {
	err := os.Remove(path)
	lock.Close()
	if err != nil {
		os.Remove(path)
	}
}

// beginRun returns the run's name, and takes its lock the first time.
func (f *folderStore) beginRun() (string, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for f.run == "" {
		run := rand.Text()[:12]
		if err := os.WriteFile(f.path(draftPrefix+run+draftSuffix), nil, 0o666); err != nil {
			return "", err
		}
		lock := f.lockOf(run, os.O_RDWR)
		// An error means a file system without locks. No run can sweep there, so the drafts are safe.
		locked, err := lock.TryLock()
		isHeldByAnother := !locked && err == nil
		if _, missing := os.Stat(lock.Path()); missing != nil || isHeldByAnother {
			lock.Close()
			continue // another run swept the file before it was locked
		}
		f.run = run
		f.lock = lock
	}
	return f.run, nil
}

func (f *folderStore) close() {
	if f.lock != nil {
		removeAndUnlock(f.lock.Path(), f.lock)
	}
	f.sweep() // a run that was alive at the start may have been killed since
}

func (f *folderStore) path(name string) string {
	return filepath.Join(f.root, filepath.FromSlash(name))
}

func (f *folderStore) read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

func (f *folderStore) exists(name string) (bool, error) {
	_, err := os.Stat(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func (f *folderStore) list(prefix string) ([]string, error) {
	start, _ := slices.BinarySearch(f.names, prefix)
	end := start
	for end < len(f.names) && strings.HasPrefix(f.names[end], prefix) {
		end++
	}
	return f.names[start:end], nil
}

func (f *folderStore) remove(name string) error {
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f *folderStore) create() (draft, error) { return f.createFile() }

func (f *folderStore) createFile() (*draftFile, error) {
	run, err := f.beginRun()
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("%s%s.%d%s", draftPrefix, run, f.drafts.Add(1), draftSuffix)
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return &draftFile{file, f}, err
}

func (f *folderStore) writeNew(name string, data []byte) error {
	file, err := f.createFile()
	if err != nil {
		return err
	}
	defer file.discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := cmp.Or(file.finish(), os.MkdirAll(filepath.Dir(f.path(name)), 0o777)); err != nil {
		return err
	}
	err = os.Link(file.Name(), f.path(name))
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Rename(file.Name(), f.path(name)) // the file system has no links
}

type draftFile struct {
	*os.File
	store *folderStore
}

// finish syncs the file. Otherwise a crash could leave its new name on missing data.
func (d *draftFile) finish() error { return cmp.Or(d.Sync(), d.Close()) }

func (d *draftFile) commit(name string) error {
	target := d.store.path(name)
	if err := cmp.Or(d.finish(), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	return os.Rename(d.Name(), target)
}

func (d *draftFile) discard() {
	d.Close()
	os.Remove(d.Name())
}
