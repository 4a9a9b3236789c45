package view

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

const profile = "google"

type findings struct {
	Profile  string    `json:"profile"`
	Messages []message `json:"messages,omitempty"`
	Verdicts verdicts  `json:"verdicts"`
}

type message struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Position string `json:"position"`
	Place    int    `json:"place"`
	Problem  string `json:"problem"`
	Effect   string `json:"effect"`
	Fix      string `json:"fix"`
	Hides    bool   `json:"hides"`
}

// hiding are the rules whose faults may keep a consumer from an item or its type, and so leave it with no verdict.
var hiding = []string{
	"data-vocabulary", "invalid-itemtype", "jsonld-context", "jsonld-invalid", "jsonld-keyword", "markup-in-script",
	"missing-itemscope", "missing-type", "noindex", "script-type", "unknown-type",
}

func findingsOf(report *lint.Report, doc *item.Document, main []*item.Item, places *places) findings {
	return findings{profile, listMessages(report, places), listVerdicts(report.Verdicts, doc, main, places)}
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
			Hides:    slices.Contains(hiding, m.Rule),
		})
	}
	return messages
}
