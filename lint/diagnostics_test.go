package lint_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/lint"
)

func TestOneBadTypeDoesNotCostTheBlock(t *testing.T) {
	page := `<script type="application/ld+json">
		{"@context":"https://schema.org","@type":["Thing",1],"name":"a"}</script>`
	report, err := lint.Check(t.Context(), []byte(page), lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Messages) != 1 || !strings.Contains(report.Messages[0].Effect, "pass over that type") {
		t.Errorf("got %v", report.Messages)
	}
	if report.Faults[lint.Fault{Rule: "jsonld-invalid"}] != 1 {
		t.Errorf("baselines hold this fault with no subject, but got %v", report.Faults)
	}
}
