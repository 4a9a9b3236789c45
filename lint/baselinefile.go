package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
)

// baselineVersion is that of the file's format. Every release reads all earlier ones.
// Version 2 has no standings. Version 1 also does not list clean pages, and has some faults under other rules.
const baselineVersion = 3

type baselineFile struct {
	Version int                    `json:"version"`
	Pages   map[string]storedEntry `json:"pages"`
}

// A storedEntry with no standing is written as its faults alone, as every page was before version 3.
type storedEntry struct {
	*Standing
	Faults []countedFault `json:"faults"`
}

type countedFault struct {
	Fault
	Count int `json:"count"`
}

// storedObject is a [storedEntry] without its methods.
type storedObject storedEntry

func (p storedEntry) MarshalJSON() ([]byte, error) {
	if p.Standing == nil {
		return json.Marshal(p.Faults)
	}
	return json.Marshal(storedObject(p))
}

func (p *storedEntry) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &p.Faults)
	}
	p.Standing = new(Standing)
	return json.Unmarshal(data, (*storedObject)(p))
}

// ParseBaseline reads a baseline file.
func ParseBaseline(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var header struct{ Version int }
	if json.Unmarshal(data, &header) == nil && header.Version > baselineVersion {
		const format = "the baseline has format version %d, and this itemgraph knows only up to %d; upgrade it"
		return nil, fmt.Errorf(format, header.Version, baselineVersion)
	}
	var file baselineFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("not a baseline, which is JSON in UTF-8: %w", err)
	}
	if file.Version < 1 {
		return nil, errors.New("not a baseline: it has no version")
	}
	b := &Baseline{pages: map[string]entry{}}
	for page, stored := range file.Pages {
		b.pages[page] = stored.entry(file.Version)
	}
	if file.Version > 1 {
		b.indexFolders()
	}
	return b, nil
}

func (p storedEntry) entry(fileVersion int) entry {
	e := entry{Faults{}, p.Standing, fileVersion}
	if p.Standing == nil {
		e.version = min(fileVersion, 2)
	}
	for _, f := range p.Faults {
		e.faults[f.Fault] += f.Count
		if fileVersion == 1 {
			migrateFromVersion1(e.faults, f)
		}
	}
	return e
}

// migrateFromVersion1 adds what a fault may be called now that empty values and placeholders have their own rules.
func migrateFromVersion1(faults Faults, f countedFault) {
	name, url, _ := strings.Cut(f.Subject, " ")
	isAboutURL := f.Rule == invalidURL.Name || f.Rule == unparsableURL.Name
	switch {
	case f.Rule == invalidValue.Name:
		faults[Fault{emptyValue.Name, name}] += f.Count
		faults[Fault{placeholder.Name, name}] += f.Count
	case isAboutURL && lexical.IsPlaceholder(url):
		faults[Fault{placeholder.Name, name}] += f.Count
	}
}

// Bytes returns the baseline's file, sorted so that it changes only where the pages do.
func (b *Baseline) Bytes() []byte {
	file := baselineFile{baselineVersion, map[string]storedEntry{}}
	for page, e := range b.pages {
		counted := []countedFault{}
		for fault, count := range e.faults {
			counted = append(counted, countedFault{fault, count})
		}
		slices.SortFunc(counted, func(x, y countedFault) int {
			return cmp.Or(cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject))
		})
		file.Pages[page] = storedEntry{e.standing, counted}
	}
	data, _ := json.MarshalIndent(file, "", "  ") // strings and numbers cannot fail
	return append(data, '\n')
}
