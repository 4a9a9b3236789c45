package lint

import (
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

// general drops from the subject what differs between the pages of one template, such as a URL.
func (f Fault) general() Fault {
	if rule := ruleNamed(f.Rule); rule != nil && rule.general != nil {
		f.Subject = rule.general(f.Subject)
	}
	return f
}

// Faults count how often a page has each fault.
type Faults map[Fault]int

// Known is what a baseline knows of one page: the faults to pass over, and what the page must not lose.
// The zero value stands for no baseline.
type Known struct {
	entry
	templates  map[Fault]bool // general faults, each of which a new page may have any number of times
	isBaseline bool
}

// has reports whether the nth occurrence of a rule's fault is known. A baseline from before
// the rule cannot tell old faults from new ones, and an upgrade must fail no page that has not changed.
func (k Known) has(rule *Rule, f Fault, n int) bool {
	predatesRule := k.version != 0 && k.version < rule.since
	isFromTemplate := len(k.templates) > 0 && k.templates[f.general()]
	return predatesRule || n <= k.faults[f] || isFromTemplate
}

// An entry is what a baseline holds of one page.
type entry struct {
	faults   Faults
	standing *Standing // nil for a page that is new, or was recorded before version 3
	version  int       // of the format in which it was recorded
}

// A neighbourhood sums up the pages under a folder.
type neighbourhood struct {
	faults  map[Fault]bool // general ones
	version int            // the earliest
}

// A Baseline holds the faults and the [Standing] of each page, by its path or URL, so that only a change for the worse
// fails. The zero value is empty. Its methods that change nothing may be called from many goroutines.
type Baseline struct {
	pages map[string]entry
	// folders are as they were when the baseline was read.
	// It is nil for a file that does not list its clean pages, since a new page cannot be told from those.
	folders map[string]*neighbourhood
}

// Known returns what is known of a page, for [Options.Known]. A page that the baseline lists may have the
// faults that it had. A new one may have those of its neighbours, which are the pages in the nearest folder
// around it that has any, since it likely comes from one of their templates.
func (b *Baseline) Known(page string) Known {
	if own, isListed := b.pages[page]; isListed {
		return Known{entry: own, isBaseline: true}
	}
	for folder := range foldersAround(page) {
		if around := b.folders[folder]; around != nil {
			return Known{entry: entry{version: around.version}, templates: around.faults, isBaseline: true}
		}
	}
	return Known{isBaseline: true}
}

// Lists reports whether the baseline has an entry for a page.
func (b *Baseline) Lists(page string) bool {
	_, isListed := b.pages[page]
	return isListed
}

// Pages returns the paths and URLs that the baseline lists, sorted.
func (b *Baseline) Pages() []string { return slices.Sorted(maps.Keys(b.pages)) }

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

// Record accepts a page's [Report.Faults] and [Report.Standing], in place of any that it had.
func (b *Baseline) Record(page string, faults Faults, standing Standing) {
	if b.pages == nil {
		b.pages = map[string]entry{}
	}
	b.pages[page] = entry{faults, &standing, baselineVersion}
}

// Forget removes the pages for which isGone is true, and returns how many they were.
func (b *Baseline) Forget(isGone func(page string) bool) int {
	before := len(b.pages)
	maps.DeleteFunc(b.pages, func(page string, _ entry) bool { return isGone(page) })
	return before - len(b.pages)
}

// Outdated returns how many pages an earlier release recorded, with their faults but not their standing.
func (b *Baseline) Outdated() (pages int) {
	for _, e := range b.pages {
		if e.standing == nil {
			pages++
		}
	}
	return pages
}

func (b *Baseline) indexFolders() {
	b.folders = map[string]*neighbourhood{}
	for page, e := range b.pages {
		for folder := range foldersAround(page) {
			around := b.folders[folder]
			if around == nil {
				around = &neighbourhood{map[Fault]bool{}, e.version}
				b.folders[folder] = around
			}
			around.version = min(around.version, e.version)
			for f := range e.faults {
				around.faults[f.general()] = true
			}
		}
	}
}
