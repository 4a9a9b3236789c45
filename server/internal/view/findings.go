package view

import (
	"context"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint"
	"github.com/itemgraph/itemgraph/query"
)

const (
	profile     = "google"
	maxVerdicts = 200
)

type findings struct {
	Profile  string    `json:"profile"`
	Messages []message `json:"messages,omitempty"`
	Verdicts []verdict `json:"verdicts,omitempty"`
}

type message struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Position string `json:"position"`
	Place    int    `json:"place"`
	Problem  string `json:"problem"`
	Effect   string `json:"effect"`
	Fix      string `json:"fix"`
}

// A verdict stands for all the items of one type that fare alike. Its place is the first one's.
type verdict struct {
	outcome
	Items int `json:"items"`
	Place int `json:"place"`
}

type outcome struct {
	Feature     string `json:"feature"`
	Type        string `json:"type"`
	Main        bool   `json:"main"` // the item is of the thing that the page is about
	Qualifies   bool   `json:"qualifies"`
	Retired     bool   `json:"retired"`
	Reasons     string `json:"reasons"`
	Recommended string `json:"recommended"`
}

func check(ctx context.Context, page job.Page, limits limit.Set, main query.Thing, places *places) (findings, error) {
	report, err := page.Check(ctx, lint.Options{Profile: profile, Limits: limits})
	if err != nil {
		return findings{}, err
	}
	return findings{profile, listMessages(report, places), listVerdicts(report, main, places)}, nil
}

func listMessages(report *lint.Report, places *places) (messages []message) {
	for _, m := range report.Messages {
		if m.Rule == "too-many-messages" {
			m.Fix = "mend the others, and these take their place" // the playground has no flag to raise
		}
		messages = append(messages, message{
			Rule:     m.Rule,
			Severity: m.Severity.String(),
			Position: m.Span.String(),
			Place:    places.add(m.Span),
			Problem:  m.Problem,
			Effect:   m.Effect,
			Fix:      m.Fix,
		})
	}
	return messages
}

func listVerdicts(report *lint.Report, main query.Thing, places *places) (verdicts []verdict) {
	seen := map[outcome]int{}
	for _, v := range report.Verdicts {
		result := outcome{
			Feature:     v.Title,
			Type:        shorten(v.Type),
			Main:        slices.ContainsFunc(main, func(it *item.Item) bool { return it.Span.Offset == v.Span.Offset }),
			Qualifies:   v.Qualifies,
			Retired:     v.Retired,
			Reasons:     strings.Join(v.Reasons, "; "),
			Recommended: strings.Join(v.Recommended, ", "),
		}
		if i, ok := seen[result]; ok {
			verdicts[i].Items++
		} else if len(verdicts) < maxVerdicts || result.Main {
			seen[result] = len(verdicts)
			verdicts = append(verdicts, verdict{result, 1, places.add(v.Span)})
		}
	}
	return verdicts
}
