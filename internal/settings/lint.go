package settings

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint"
)

// Lint says what to check in a page and how to report it.
type Lint struct {
	Format      string   `short:"f" placeholder:"text" help:"text, json, sarif or github."`
	Rule        []string `placeholder:"NAME=off" help:"Set a rule to off, warning or error."`
	Require     []string `sep:"none" placeholder:"TYPE:a,b.c" help:"Fail a page that has no item of the type with these fields. Repeat for more."`
	MaxMessages Amount   `placeholder:"200" help:"Messages to show for one page."`
}

// Options returns the library's options for all but the page's own address and encoding.
func (l *Lint) Options(limits limit.Set) (lint.Options, error) {
	options := lint.Options{Severities: lint.Severities{}, Require: make([]lint.Requirement, len(l.Require)), MaxMessages: int(l.MaxMessages), Limits: limits}
	for _, setting := range l.Rule {
		name, text, _ := strings.Cut(strings.TrimSpace(setting), "=")
		var severity lint.Severity
		if err := severity.UnmarshalText([]byte(text)); err != nil {
			return options, fmt.Errorf("rule: %q is not NAME=off, NAME=warning or NAME=error", setting)
		}
		options.Severities[name] = severity
	}
	for i, text := range l.Require {
		if err := options.Require[i].UnmarshalText([]byte(text)); err != nil {
			return options, fmt.Errorf("require: %w", err)
		}
	}
	return options, options.Severities.Check()
}
