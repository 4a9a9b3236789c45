package lintrun

import (
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/crawl"
	"github.com/itemgraph/itemgraph/internal/input/from"
	"github.com/itemgraph/itemgraph/internal/run"
	"github.com/itemgraph/itemgraph/lint"
)

// What a run makes of the pages that it could not check.

// takeUnread passes over what was never a page of its own, such as an image in a folder.
func (r *Run) takeUnread(outcome *run.Outcome[*lint.Report]) error {
	page := pageName(outcome.Page)
	skip := outcome.Skipped()
	isGone := crawl.IsGone(outcome.Err)
	if isGone && r.baseline.lists(page) {
		r.meetsBaseline = true
		report, err := r.checkAbsent(outcome.Page, lint.Gone)
		if err != nil {
			return err
		}
		if len(report.Lost) > 0 {
			r.pages++
			return r.write(page, report)
		}
	}
	isGonePage := isGone && outcome.Page.Listed // and not a sitemap
	r.hasFailures = r.hasFailures || (skip == "" && !isGonePage)
	isMissedPage := outcome.Page.Listed && skip != input.SkippedNotHTML && skip != crawl.SkippedRepeat
	if skip != "" && !isMissedPage {
		return nil
	}
	for _, o := range r.outputs {
		o.writer.WriteUnread(page, outcome.Err.Error())
	}
	return nil
}

// CheckMissing gives the outputs the pages of the baseline that are no longer in a folder among the names, or on a
// site among the lists, which may be nil. It comes after [Run.Check].
func (r *Run) CheckMissing(names []string, lists *from.Lists) error {
	if r.baseline == nil {
		return nil
	}
	isComplete := lists != nil && r.partial.Load() == nil && !r.hasFailures
	siteCovers := func(url string) bool { return isComplete && lists.Covers(url) }
	for _, page := range r.baseline.missing(names, siteCovers) {
		report, err := r.checkAbsent(&input.Page{Label: page}, lint.Missing)
		if err != nil {
			return err
		}
		r.missing++
		if err := r.write(page, report); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) checkAbsent(p *input.Page, absence lint.Absence) (*lint.Report, error) {
	r.baseline.absent[r.baseline.key(pageName(p))] = true
	return lint.CheckAbsent(absence, r.optionsFor(p))
}
