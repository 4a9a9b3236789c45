package lint

import (
	"cmp"
	"maps"
	"slices"
)

// totals sum up the pages of a run.
type totals struct {
	pages    int
	byWorst  [Error + 1]int // pages, by the severity of their worst message
	unread   int
	missing  int // pages of the baseline that were not met
	bare     int // pages with no markup for any feature
	known    int // faults that a baseline passed over
	features map[string]*featureTotal

	hasProfile, hasBaseline bool
	gained, lost            map[string]int // pages, by the title of what changed
}

// A featureTotal counts the pages that have markup for a feature.
type featureTotal struct {
	title, source string
	condition     string // the first that any of them qualifies on
	conditional   int    // pages that do
	pages         [retired + 1]int
}

// A grade says how a page fares with one feature.
type grade uint8

const (
	valid   grade = iota
	warned        // it qualifies, but on a condition, without something recommended, or with only some of its items
	failing       // none of its items qualifies
	retired
)

func gradeOf(v *Verdict) grade {
	switch {
	case v.Retired:
		return retired
	case !v.Qualifies:
		return failing
	case v.Condition != "" || len(v.Recommended) > 0:
		return warned
	}
	return valid
}

// gradesOf returns a page's grade for each feature that it has markup for, by the feature's title.
func gradesOf(report *Report) map[string]grade {
	grades := map[string]grade{}
	for i := range report.Verdicts {
		v := &report.Verdicts[i]
		g := gradeOf(v)
		if earlier, found := grades[v.Title]; found && earlier != g {
			g = warned
		}
		grades[v.Title] = g
	}
	return grades
}

func (t *totals) add(report *Report) {
	if t.features == nil {
		t.features = map[string]*featureTotal{}
		t.gained = map[string]int{}
		t.lost = map[string]int{}
	}
	for _, title := range report.Lost {
		t.lost[title]++
	}
	t.hasBaseline = t.hasBaseline || report.hasBaseline
	if report.absence == Missing {
		t.missing++
		return
	}
	t.pages++
	t.known += report.Known
	t.hasProfile = t.hasProfile || report.Profile != ""
	worst := Off
	for i := range report.Messages {
		worst = max(worst, report.Messages[i].Severity)
	}
	t.byWorst[worst]++
	if report.Profile != "" && len(report.Verdicts) == 0 {
		t.bare++
	}
	var conditional []string
	for _, v := range report.Verdicts {
		if t.features[v.Title] == nil {
			t.features[v.Title] = &featureTotal{title: v.Title, source: v.Source}
		}
		if f := t.features[v.Title]; v.Condition != "" && !slices.Contains(conditional, v.Title) {
			conditional = append(conditional, v.Title)
			f.condition = cmp.Or(f.condition, v.Condition)
			f.conditional++
		}
	}
	for title, g := range gradesOf(report) {
		t.features[title].pages[g]++
	}
	for _, title := range report.Gained {
		t.gained[title]++
	}
}

// labels say what the pages have whose worst message is of each severity.
func (t *totals) labels() [Error + 1]string {
	if t.hasBaseline {
		return [...]string{Off: "with nothing new", Warning: "with new warnings", Error: "with new errors"}
	}
	return [...]string{Off: "clean", Warning: "with warnings", Error: "with errors"}
}

func (f *featureTotal) conditionNote() string {
	if f.conditional == f.pages[valid]+f.pages[warned] {
		return "only if " + f.condition
	}
	return grouped(f.conditional) + " of them only if " + f.condition
}

// shown counts the pages for a feature that is not retired.
func (f *featureTotal) shown() int { return f.pages[valid] + f.pages[warned] + f.pages[failing] }

// rankedFeatures puts those with the most pages first, and the retired ones last.
func (t *totals) rankedFeatures() []*featureTotal {
	return slices.SortedFunc(maps.Values(t.features), func(a, b *featureTotal) int {
		return cmp.Or(b.shown()-a.shown(), cmp.Compare(a.title, b.title))
	})
}

// mostFirst returns the keys of some counts, from the highest count.
func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}
