package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Fault identifies a message without its position, so that it outlives edits that move lines.
type Fault struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject"` // what it is about, such as a property's name
}

// Faults count how often a page has each fault.
type Faults map[Fault]int

// A Baseline holds the known faults of each page, so that only new ones fail.
// Pass a page's as [Options.Known], and store its [Report.Faults] to accept them.
type Baseline map[string]Faults

// baselineVersion is that of the file's format. Every release reads all earlier ones.
const baselineVersion = 1

type baselineFile struct {
	Version int                       `json:"version"`
	Pages   map[string][]countedFault `json:"pages"`
}

type countedFault struct {
	Fault
	Count int `json:"count"`
}

// ParseBaseline reads a baseline file.
func ParseBaseline(data []byte) (Baseline, error) {
	var file baselineFile
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &file)
	switch {
	case file.Version > baselineVersion:
		return nil, fmt.Errorf("the baseline has format version %d, and this itemgraph knows only up to %d; upgrade it", file.Version, baselineVersion)
	case err != nil:
		return nil, fmt.Errorf("not a baseline, which is JSON in UTF-8: %w", err)
	case file.Version < 1:
		return nil, errors.New("not a baseline: it has no version")
	}
	b := Baseline{}
	for page, faults := range file.Pages {
		b[page] = Faults{}
		for _, f := range faults {
			b[page][f.Fault] += f.Count
		}
	}
	return b, nil
}

// Bytes returns the baseline's file, sorted so that it changes only where the faults do.
func (b Baseline) Bytes() []byte {
	file := baselineFile{baselineVersion, map[string][]countedFault{}}
	for page, faults := range b {
		for _, fault := range slices.SortedFunc(maps.Keys(faults), func(x, y Fault) int {
			return cmp.Or(cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject))
		}) {
			file.Pages[page] = append(file.Pages[page], countedFault{fault, faults[fault]})
		}
	}
	data, _ := json.MarshalIndent(file, "", "  ") // strings and numbers cannot fail
	return append(data, '\n')
}
