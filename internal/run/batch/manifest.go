package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/item"
)

// The names of a batch's own files start with an underscore, so that Spark and Hive pass over them.
const (
	manifestName = "_batch.json"
	reportFolder = "_reports"
	placeFolder  = "_places"
	digestFolder = "_digests"
)

// formatVersion covers the manifest, the reports, the records and the names of the files.
// Every release reads all earlier versions.
const formatVersion = 3

// A manifest records how a folder's results were made.
type manifest struct {
	Version int `json:"version"`
	Began   int `json:"began_in_version,omitempty"` // if that was an earlier one
	// Options holds the syntaxes, and those others that differ from their defaults,
	// so that a new option leaves old folders valid.
	Options map[string]string `json:"options"`
	Columns []string          `json:"columns,omitempty"` // since version 3; see [Batch.keepColumns]
}

const syntaxOption = "syntax"

// A MixError says that a folder cannot take the results of this run.
type MixError struct{ Reason string }

func (e *MixError) Error() string { return e.Reason + "; use another folder" }

// claimFolder makes sure that the folder is a batch with this run's options, and has the run write as it began.
func (b *Batch) claimFolder(archives []*archive) error {
	options := map[string]string{}
	maps.Copy(options, b.Options)
	options[syntaxOption] = b.Reading.Syntaxes().String()

	stored, err := readManifest(b.ledger.store)
	b.resumed = err == nil
	if errors.Is(err, fs.ErrNotExist) {
		stored, err = b.beginFolder(archives, options)
	}
	if err != nil {
		return err
	}
	b.beganInVersion1 = stored.Began == 1
	var begunWith item.Syntax
	if begunWith.UnmarshalText([]byte(stored.Options[syntaxOption])) == nil {
		if b.beganInVersion1 && meantInVersion1(b.Reading.Syntax, begunWith) {
			b.Reading.Syntax = begunWith
		}
		if begunWith == b.Reading.Syntaxes() {
			options[syntaxOption] = stored.Options[syntaxOption]
		}
	}
	if !maps.Equal(stored.Options, options) {
		const reason = "the folder holds results made with other options (%s), not these (%s)"
		return &MixError{fmt.Sprintf(reason, describe(stored.Options), describe(options))}
	}
	if stored.Version < 3 {
		return b.resumeEarlierVersion(stored, archives)
	}
	return b.keepColumns(stored.Columns)
}

// resumeEarlierVersion leaves a folder of version 2 at that version, since all that this run adds suits it too.
func (b *Batch) resumeEarlierVersion(stored *manifest, archives []*archive) error {
	b.ledger.unrecorded = sync.OnceValues(b.ledger.resultsByDigest)
	if b.beganInVersion1 {
		b.sweepOldDrafts(archives)
	}
	if stored.Version == 1 {
		// That release would not know the new results, and would make them again. This makes it refuse.
		stored.Version = 2
		if err := write(b.ledger.store, manifestName, marshal(stored)); err != nil {
			return err
		}
	}
	columns, err := columnsOfVersion2(stored.Options["table"], b.Writing.Table)
	if err != nil {
		return err
	}
	return b.keepColumns(columns)
}

func (b *Batch) beginFolder(archives []*archive, options map[string]string) (*manifest, error) {
	store := b.ledger.store
	foreign, err := b.findOutput(archives)
	if err != nil {
		return nil, err
	}
	if foreign == "" {
		begun := manifest{Version: formatVersion, Options: options, Columns: b.currentColumns()}
		err = store.writeNew(manifestName, marshal(begun))
	}
	// Another run may have got there first, so what counts is what is read back.
	stored, readErr := readManifest(store)
	if !errors.Is(readErr, fs.ErrNotExist) {
		return stored, readErr
	}
	if foreign != "" {
		return nil, &MixError{"the folder has " + foreign + " but no " + manifestName}
	}
	return nil, cmp.Or(err, readErr)
}

// findOutput returns a file that could be the output of one of the first archives, or "".
func (b *Batch) findOutput(archives []*archive) (string, error) {
	const looks = 10
	for _, a := range archives[:min(len(archives), looks)] {
		names, err := b.ledger.store.list(a.stem)
		if err != nil {
			return "", err
		}
		for _, name := range names {
			stem, ok := strings.CutSuffix(name, b.ledger.extension)
			isOfArchive := stem == a.stem || strings.HasPrefix(stem, a.stem+"-")
			if ok && isOfArchive {
				return name, nil
			}
		}
	}
	return "", nil
}

// readManifest fills in what version 1 left unsaid.
func readManifest(s store) (*manifest, error) {
	data, err := s.read(manifestName)
	if err != nil {
		return nil, err
	}
	stored := new(manifest)
	err = json.Unmarshal(data, stored)
	switch {
	case stored.Version > formatVersion:
		const reason = "the folder has format version %d, and this itemgraph knows only up to %d"
		return nil, &MixError{fmt.Sprintf(reason, stored.Version, formatVersion)}
	case err != nil || stored.Version < 1 || stored.Options == nil:
		return nil, &MixError{"the folder's " + manifestName + " is damaged"}
	case stored.Version == 1:
		stored.Began = 1
		stored.Options[syntaxOption] = cmp.Or(stored.Options[syntaxOption], item.Microdata.String())
	}
	return stored, nil
}

func describe(options map[string]string) string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		flags = append(flags, "--"+name+"="+options[name])
	}
	return strings.Join(flags, " ")
}

func marshal(value any) []byte {
	data, _ := json.MarshalIndent(value, "", "  ") // strings and numbers cannot fail
	return append(data, '\n')
}
