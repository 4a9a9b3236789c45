package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// An audit is the layout of the HTML report. This file gathers what that says, and auditpage.go writes it.
type audit struct {
	site    string // the folder that holds all the pages, or the only page
	hasSite bool

	graded  map[gradedAs][]occurrence
	bare    []occurrence // with no markup for any feature
	missing []occurrence // pages of the baseline
	faults  map[faultGroup]*sharedFault
	gained  map[string][]occurrence // by title
	unread  map[string][]occurrence // by reason
}

type gradedAs struct {
	title string
	grade grade
}

// An occurrence is a page, with the place in it if there is one.
type occurrence struct {
	page string
	span item.Span
}

// A sharedFault is the first of the messages that are alike, and the first place on each page that has one.
type sharedFault struct {
	Message
	number int // in the order of meeting them
	pages  []occurrence
}

func newAudit() *audit {
	return &audit{
		graded: map[gradedAs][]occurrence{},
		faults: map[faultGroup]*sharedFault{},
		gained: map[string][]occurrence{},
		unread: map[string][]occurrence{},
	}
}

func (a *audit) write(_ *Writer, page string, report *Report) {
	a.narrowSite(page)
	whole := occurrence{page: page}
	if report.absence == Missing {
		a.missing = append(a.missing, whole)
	}
	for title, g := range gradesOf(report) {
		key := gradedAs{title, g}
		a.graded[key] = append(a.graded[key], whole)
	}
	for _, title := range report.Gained {
		a.gained[title] = append(a.gained[title], whole)
	}
	if report.Profile != "" && len(report.Verdicts) == 0 {
		a.bare = append(a.bare, whole)
	}
	for _, m := range report.Messages {
		if m.headings == nil {
			a.addFault(page, m)
		}
		for _, heading := range m.headings {
			m.Subject = heading
			m.Problem = heading
			a.addFault(page, m)
		}
	}
}

func (a *audit) addFault(page string, m Message) {
	key := faultGroupOf(&m)
	f := a.faults[key]
	if f == nil {
		f = &sharedFault{Message: m, number: len(a.faults)}
		a.faults[key] = f
	}
	if len(f.pages) == 0 || f.pages[len(f.pages)-1].page != page {
		f.pages = append(f.pages, occurrence{page, m.Span})
	}
}

func (a *audit) addUnread(page, reason string) {
	a.narrowSite(page)
	a.unread[reason] = append(a.unread[reason], occurrence{page: page})
}

func (a *audit) narrowSite(page string) {
	if !a.hasSite {
		a.site = page
		a.hasSite = true
		return
	}
	for folder := range foldersAround(a.site) {
		if strings.HasPrefix(page, folder) {
			a.site = folder
			return
		}
	}
	a.site = ""
}

// A tier is a sort of fault that has a place of its own in the report.
type tier uint8

const (
	lossTier tier = iota
	costlyTier
	errorTier
	warningTier
	recommendedTier
	retiredTier
)

func tierOf(m *Message) tier {
	switch {
	case m.isLoss():
		return lossTier
	case m.isCostly:
		return costlyTier
	case m.Severity == Error:
		return errorTier
	case m.Rule == richResultRecommended.Name:
		return recommendedTier
	case m.Rule == richResultRetired.Name:
		return retiredTier
	}
	return warningTier
}

// faultsByTier puts those on the most pages first.
func (a *audit) faultsByTier() map[tier][]*sharedFault {
	ranked := slices.SortedFunc(maps.Values(a.faults), func(x, y *sharedFault) int {
		return cmp.Or(len(y.pages)-len(x.pages), x.number-y.number)
	})
	tiers := map[tier][]*sharedFault{}
	for _, f := range ranked {
		t := tierOf(&f.Message)
		tiers[t] = append(tiers[t], f)
	}
	return tiers
}

// longestFirst returns the keys of some lists, from that of the longest.
func longestFirst(lists map[string][]occurrence) []string {
	counts := map[string]int{}
	for key, list := range lists {
		counts[key] = len(list)
	}
	return mostFirst(counts)
}
