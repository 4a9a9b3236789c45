package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
)

// A ledger keeps a folder's results, and the places that they came from.
type ledger struct {
	store     store
	extension string   // of outputs
	locks     sync.Map // a mutex for each result that this run has changed
	removed   sync.Map // the names of the results that this run has removed

	// unrecorded gives the results by their digests, in a folder from before there was a [digestRecord]. Else it is nil.
	unrecorded func() (map[string]string, error)
}

// A result is what an archive gave. Its report has no times, so that every run writes the same.
type result struct {
	name string // of its output and its report, without their extensions

	Input       string            `json:"input"`
	Digest      string            `json:"digest,omitempty"`      // of the archive's bytes
	Fingerprint string            `json:"fingerprint,omitempty"` // what format version 1 had instead
	Places      map[string]string `json:"places,omitempty"`      // that hold the archive, with their paths or URLs
	Counts
}

// A placeRecord says what was last found at a place.
type placeRecord struct {
	Result string `json:"result"`
	Stamp  string `json:"stamp,omitempty"`
}

func resultName(a *archive, digest string) string { return a.stem + "-" + digest }

func (l *ledger) outputName(result string) string { return result + l.extension }

func reportName(result string) string { return reportFolder + "/" + result + ".json" }

func recordName(place string) string { return placeFolder + "/" + place + ".json" }

func (l *ledger) lock(result string) (unlock func()) {
	stored, _ := l.locks.LoadOrStore(result, new(sync.Mutex))
	mutex := stored.(*sync.Mutex)
	mutex.Lock()
	return mutex.Unlock
}

// load reads one of the ledger's files. One that is damaged counts as missing, and is made again.
func (l *ledger) load(name string, value any) (found bool, err error) {
	data, err := l.store.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && json.Unmarshal(data, value) == nil, err
}

// recall returns the record of an archive's place, which is empty if there is none.
func (l *ledger) recall(a *archive) (record placeRecord, err error) {
	if a.place == "" {
		return record, nil
	}
	found, err := l.load(recordName(a.place), &record)
	if !found || record.Result != filepath.Base(record.Result) {
		return placeRecord{}, err
	}
	return record, nil
}

// finished returns the result of a name, or nil if it is not finished.
func (l *ledger) finished(name string) (*result, error) {
	if name == "" {
		return nil, nil
	}
	if exists, err := l.store.exists(l.outputName(name)); !exists {
		return nil, err
	}
	r := &result{name: name}
	if found, err := l.load(reportName(name), r); !found {
		return nil, err
	}
	return r, nil
}

// A seenArchive is an archive, with what this run has learned of its bytes.
type seenArchive struct {
	*archive
	stamp    string
	digest   string // "" if it was not read
	replaces string // a result of format version 1 that is stale, or ""
}

// reuse records that an archive's place gives a result which is finished already.
// It returns nil if there is no such result.
func (l *ledger) reuse(seen seenArchive, name string) (*result, error) {
	if r, err := l.finished(name); r == nil {
		return nil, err
	}
	if err := l.releaseStale(seen, name); err != nil {
		return nil, err
	}
	defer l.lock(name)()
	r, err := l.finished(name) // again, now that it cannot change
	if r == nil {
		return nil, err
	}
	isOfOtherBytes := r.Digest != "" && seen.digest != "" && r.Digest != seen.digest
	if isOfOtherBytes {
		return nil, nil
	}
	return r, l.register(seen, r)
}

// commit stores a new result for an archive's place. Any stale one is removed first, so the two are never both there.
func (l *ledger) commit(seen seenArchive, r *result, output draft) error {
	if err := l.releaseStale(seen, r.name); err != nil {
		return err
	}
	defer l.lock(r.name)()
	var earlier result // whose output is missing, or has just been made from a copy
	if _, err := l.load(reportName(r.name), &earlier); err != nil {
		return err
	}
	r.Places = earlier.Places
	if err := l.register(seen, r); err != nil {
		return err
	}
	return output.commit(l.outputName(r.name))
}

// register writes the record of a place and the report of its result.
func (l *ledger) register(seen seenArchive, r *result) error {
	if seen.place != "" {
		if err := write(l.store, recordName(seen.place), marshal(placeRecord{r.name, seen.stamp})); err != nil {
			return err
		}
	}
	places := map[string]string{seen.place: seen.where}
	maps.Copy(places, r.Places)
	maps.DeleteFunc(places, func(place, where string) bool { return place != seen.place && hasMoved(where) })
	r.Places = places
	r.Digest = cmp.Or(r.Digest, seen.digest)
	if r.Fingerprint != "" && r.Digest != "" { // its name is from before there were digests
		if _, err := l.nameResult(r.Digest, r.name); err != nil {
			return err
		}
	}
	return write(l.store, reportName(r.name), marshal(r))
}

// hasMoved reports whether an archive that has turned up somewhere else is gone from a path.
func hasMoved(where string) bool {
	if !filepath.IsAbs(where) {
		return false
	}
	_, err := os.Stat(where)
	return errors.Is(err, fs.ErrNotExist)
}

// releaseStale takes a place off the results that it gave before the current one.
func (l *ledger) releaseStale(seen seenArchive, current string) error {
	record, err := l.recall(seen.archive) // read late, since another run may have written it
	if err != nil {
		return err
	}
	for _, name := range []string{record.Result, seen.replaces} {
		if name == "" || name == current {
			continue
		}
		if err := l.release(name, seen.place); err != nil {
			return err
		}
	}
	return nil
}

// release takes a place off a result, and removes the result unless another place still holds its archive.
func (l *ledger) release(name, place string) error {
	defer l.lock(name)()
	var r result
	if _, err := l.load(reportName(name), &r); err != nil {
		return err
	}
	delete(r.Places, place)
	if len(r.Places) > 0 {
		return write(l.store, reportName(name), marshal(r))
	}
	if err := l.store.remove(l.outputName(name)); err != nil {
		return err
	}
	l.removed.Store(name, true)
	return cmp.Or(l.forgetName(r.Digest, name), l.store.remove(reportName(name)))
}
