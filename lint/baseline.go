package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Fault identifies a message without its position, so that it outlives edits that move lines.
type Fault struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject"` // what it is about, such as a property's name
}

// general returns the fault as it is on every page of a template.
func (f Fault) general() Fault {
	if rule := ruleNamed(f.Rule); rule != nil && rule.general != nil {
		f.Subject = rule.general(f.Subject)
	}
	return f
}

// Faults count how often a page has each fault.
type Faults map[Fault]int

// Known are the faults that a baseline passes over in one page. The zero value has none.
type Known struct {
	own       Faults
	templates map[Fault]bool // general faults, each of which a new page may have any number of times
}

// has reports whether the nth occurrence of a fault is known.
func (k Known) has(f Fault, n int) bool {
	return n <= k.own[f] || len(k.templates) > 0 && k.templates[f.general()]
}

// A Baseline holds the known faults of each page, by its path or URL, so that only new ones fail.
// The zero value is empty. Its methods that change nothing may be called from many goroutines.
type Baseline struct {
	pages map[string]Faults
	// folders holds the general faults under each folder, as they were when the baseline was read.
	// It is nil for a file that does not list its clean pages, since a new page cannot be told from those.
	folders map[string]map[Fault]bool
}

// Known returns what to pass over in a page, for [Options.Known]. A page that the baseline lists may have the
// faults that it had. A new one may have those of its neighbours, which are the pages in the nearest folder
// around it that has any, since it likely comes from one of their templates.
func (b *Baseline) Known(page string) Known {
	if own, isListed := b.pages[page]; isListed {
		return Known{own: own}
	}
	for folder := range foldersAround(page) {
		if faults, ok := b.folders[folder]; ok {
			return Known{templates: faults}
		}
	}
	return Known{}
}

// foldersAround yields each folder of a path or URL, from the innermost. The last one of a path is "".
func foldersAround(page string) iter.Seq[string] {
	return func(yield func(string) bool) {
		root := 0
		if scheme, _, isURL := strings.Cut(page, "://"); isURL {
			root = len(scheme + "://")
		}
		for end := strings.LastIndexByte(page, '/'); end >= root; end = strings.LastIndexByte(page[:end], '/') {
			if !yield(page[:end+1]) {
				return
			}
		}
		if root == 0 {
			yield("")
		}
	}
}

// Record accepts a page's faults, which are its [Report.Faults], in place of any that it had.
func (b *Baseline) Record(page string, faults Faults) {
	if b.pages == nil {
		b.pages = map[string]Faults{}
	}
	b.pages[page] = faults
}

// Forget removes the pages for which isGone is true, and returns how many they were.
func (b *Baseline) Forget(isGone func(page string) bool) int {
	before := len(b.pages)
	maps.DeleteFunc(b.pages, func(page string, _ Faults) bool { return isGone(page) })
	return before - len(b.pages)
}

// baselineVersion is that of the file's format. Every release reads all earlier ones.
// Version 1 does not list clean pages, and has some faults under other rules.
const baselineVersion = 2

type baselineFile struct {
	Version int                       `json:"version"`
	Pages   map[string][]countedFault `json:"pages"`
}

type countedFault struct {
	Fault
	Count int `json:"count"`
}

// ParseBaseline reads a baseline file.
func ParseBaseline(data []byte) (*Baseline, error) {
	var file baselineFile
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &file)
	switch {
	case file.Version > baselineVersion:
		const format = "the baseline has format version %d, and this itemgraph knows only up to %d; upgrade it"
		return nil, fmt.Errorf(format, file.Version, baselineVersion)
	case err != nil:
		return nil, fmt.Errorf("not a baseline, which is JSON in UTF-8: %w", err)
	case file.Version < 1:
		return nil, errors.New("not a baseline: it has no version")
	}
	b := new(Baseline)
	for page, counted := range file.Pages {
		faults := Faults{}
		for _, f := range counted {
			faults[f.Fault] += f.Count
			if file.Version == 1 {
				migrateFromVersion1(faults, f)
			}
		}
		b.Record(page, faults)
	}
	if file.Version > 1 {
		b.indexFolders()
	}
	return b, nil
}

// migrateFromVersion1 adds what a fault may be called now that empty values and placeholders have their own rules.
func migrateFromVersion1(faults Faults, f countedFault) {
	name, url, _ := strings.Cut(f.Subject, " ")
	switch {
	case f.Rule == invalidValue.Name:
		faults[Fault{emptyValue.Name, name}] += f.Count
		faults[Fault{placeholder.Name, name}] += f.Count
	case (f.Rule == invalidURL.Name || f.Rule == unparsableURL.Name) && isPlaceholder(url):
		faults[Fault{placeholder.Name, name}] += f.Count
	}
}

func (b *Baseline) indexFolders() {
	b.folders = map[string]map[Fault]bool{}
	for page, faults := range b.pages {
		for folder := range foldersAround(page) {
			if b.folders[folder] == nil {
				b.folders[folder] = map[Fault]bool{}
			}
			for f := range faults {
				b.folders[folder][f.general()] = true
			}
		}
	}
}

// Bytes returns the baseline's file, sorted so that it changes only where the pages or their faults do.
func (b *Baseline) Bytes() []byte {
	file := baselineFile{baselineVersion, map[string][]countedFault{}}
	for page, faults := range b.pages {
		counted := []countedFault{}
		for fault, count := range faults {
			counted = append(counted, countedFault{fault, count})
		}
		slices.SortFunc(counted, func(x, y countedFault) int {
			return cmp.Or(cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject))
		})
		file.Pages[page] = counted
	}
	data, _ := json.MarshalIndent(file, "", "  ") // strings and numbers cannot fail
	return append(data, '\n')
}
