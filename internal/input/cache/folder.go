package cache

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

// A Folder is the cache of one run. It may be used from many goroutines, and its path by many runs.
type Folder struct {
	// Failed, if set, hears of the first reply that could not be kept. The run goes on without it.
	Failed func(error)

	path    string
	run     string
	resumed sync.Map // the unfinished runs whose entries this one has used without asking
	failure sync.Once
}

// runsFolder holds the markers, and the entries that are being written.
const runsFolder = "unfinished"

// Open makes the folder if it is not there. Pages may be private, so only its owner can read it.
func Open(path string) (*Folder, error) {
	f := &Folder{path: path, run: rand.Text()}
	return f, f.mark()
}

// mark renews the run's marker, and the folder too if that was deleted.
func (f *Folder) mark() error {
	if err := os.MkdirAll(filepath.Join(f.path, runsFolder), 0o700); err != nil {
		return err
	}
	return os.WriteFile(f.markerOf(f.run), nil, 0o600)
}

func (f *Folder) markerOf(run string) string { return filepath.Join(f.path, runsFolder, run) }

func (f *Folder) isUnfinished(run string) bool {
	_, err := os.Stat(f.markerOf(run))
	return err == nil
}

// Finish ends the run, and those that it went on from, so that the next one asks about every page.
func (f *Folder) Finish() {
	files, _ := os.ReadDir(filepath.Join(f.path, runsFolder)) // the folder may have been deleted
	for _, file := range files {
		_, isResumed := f.resumed.Load(file.Name())
		info, err := file.Info()
		isLeftOver := err == nil && len(file.Name()) == len(f.run) && time.Since(info.ModTime()) > resumeWithin
		if file.Name() == f.run || isResumed || isLeftOver {
			os.Remove(f.markerOf(file.Name()))
		}
	}
}

// nameOf returns the name of a request's entry. Another login, cookie or language may get another page, so it is a
// hash of all that is sent. It is the only trace of the request in the folder.
func nameOf(request *http.Request) string {
	address := *request.URL
	address.User = nil // it is among the fields
	address.Fragment = ""
	hash := sha256.New()
	fmt.Fprintln(hash, &address)
	_ = request.Header.Write(hash) // a hash takes everything
	name := hex.EncodeToString(hash.Sum(nil)[:16])
	return filepath.Join(name[:2], name[2:])
}

// An entry's file has a line with the checksum of the rest, a line with the run, and the reply.
type entry struct {
	run   string
	reply []byte // nil if there is no such entry
}

func checksumLine(rest []byte) []byte {
	return fmt.Appendf(nil, "itemgraph cache 1 %016x\n", xxh3.Hash(rest))
}

// read takes an entry that is damaged, or of another version, for one that is missing.
func (f *Folder) read(name string) entry {
	content, _ := os.ReadFile(filepath.Join(f.path, name))
	_, rest, _ := bytes.Cut(content, []byte("\n"))
	if !bytes.HasPrefix(content, checksumLine(rest)) {
		return entry{}
	}
	run, reply, _ := bytes.Cut(rest, []byte("\n"))
	return entry{run: string(run), reply: reply}
}

func (f *Folder) write(name string, reply []byte) {
	rest := append([]byte(f.run+"\n"), reply...)
	err := f.replace(filepath.Join(f.path, name), append(checksumLine(rest), rest...))
	if err == nil {
		return
	}
	f.remove(name)
	wasDeleted := errors.Is(err, fs.ErrNotExist)
	if !wasDeleted && f.Failed != nil {
		f.failure.Do(func() { f.Failed(err) })
	}
}

// replace puts a whole file in place at once. It needs no sync, since what a crash spoils fails its checksum.
func (f *Folder) replace(path string, content []byte) error {
	if err := f.mark(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft := filepath.Join(f.path, runsFolder, rand.Text())
	err := os.WriteFile(draft, content, 0o600)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		os.Remove(draft)
	}
	return err
}

func (f *Folder) remove(name string) { os.Remove(filepath.Join(f.path, name)) }
