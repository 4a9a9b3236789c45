package batch

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// A result is named after the first archive that had its bytes. The folder keeps that name under their digest, and
// the first run to write it wins, so runs that meet the same bytes under other file names still share one result.

// A digestRecord says which result some bytes have.
type digestRecord struct {
	Result string `json:"result"`
}

func digestRecordName(digest string) string { return digestFolder + "/" + digest + ".json" }

// resultOf returns the name of the result of some bytes, which need not be finished, or "" if they have none yet.
func (l *ledger) resultOf(digest string) (string, error) {
	name, err := l.recordedResult(digest)
	if name != "" || err != nil || l.unrecorded == nil {
		return name, err
	}
	byDigest, err := l.unrecorded()
	return byDigest[digest], err
}

func (l *ledger) recordedResult(digest string) (string, error) {
	var record digestRecord
	found, err := l.load(digestRecordName(digest), &record)
	if !found || record.Result != filepath.Base(record.Result) {
		return "", err
	}
	return record.Result, nil
}

// nameResult returns the name of the result of some bytes, which is the proposed one unless they have another.
func (l *ledger) nameResult(digest, proposed string) (string, error) {
	if name, err := l.resultOf(digest); name != "" || err != nil {
		return name, err
	}
	record := marshal(digestRecord{proposed})
	if err := l.store.writeNew(digestRecordName(digest), record); !errors.Is(err, fs.ErrExist) {
		return proposed, err
	}
	if name, err := l.recordedResult(digest); name != "" || err != nil {
		return name, err
	}
	return proposed, write(l.store, digestRecordName(digest), record) // over one that is damaged
}

// forgetName frees the digest of a result that was removed.
func (l *ledger) forgetName(digest, result string) error {
	if name, err := l.recordedResult(digest); name != result {
		return err
	}
	return l.store.remove(digestRecordName(digest))
}

// results returns the names of the results that have an output. It may miss those made since the run began.
func (l *ledger) results() (names []string, err error) {
	files, err := l.store.list("")
	for _, file := range files {
		name, isOutput := strings.CutSuffix(file, l.extension)
		_, isRemoved := l.removed.Load(name)
		if isOutput && !isRemoved && strings.IndexAny(name, "._") != 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// resultsByDigest stands in for the records that format version 2 did not write. Its names end in their digests.
func (l *ledger) resultsByDigest() (map[string]string, error) {
	names, err := l.results()
	byDigest := map[string]string{}
	for _, name := range slices.Backward(names) {
		byDigest[name[strings.LastIndexByte(name, '-')+1:]] = name
	}
	return byDigest, err
}
