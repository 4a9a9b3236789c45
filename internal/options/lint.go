package options

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/lint"
)

// Lint says what to check in a page and how to report it.
type Lint struct {
	lint.Options // an empty Profile leaves the choice to the configuration

	Format         string // "" leaves the choice to the caller
	FailOn         string // "" leaves it to the configuration
	Report         string // a file to write besides the output
	Config         string
	Baseline       string
	UpdateBaseline bool
}

func lintRows() []Option {
	return []Option{{
		Name: "output", Short: "o", Placeholder: "FILE",
		Help:     "Write there, atomically. The extension picks the format.",
		Value:    pathValue(func(v *Values) *string { return &v.Output }),
		Commands: LintCommand,
	}, {
		Name: "format", Short: "f", Placeholder: "NAME",
		Help:     "How to write the messages; text by default, and json in the service.",
		Value:    textValue(func(v *Values) *string { return &v.Lint.Format }),
		Choices:  lint.FormatNames(),
		Commands: LintCommand, Callers: Service | Python,
	}, {
		Name: "report", Placeholder: "FILE",
		Help:     "Also write a file such as audit.html, in the format of its extension.",
		Value:    pathValue(func(v *Values) *string { return &v.Lint.Report }),
		Commands: LintCommand,
	}, {
		Name: "profile", Placeholder: "NAME",
		Help:     "Also check what this consumer asks for its rich results, and say which ones each page qualifies for.",
		Value:    textValue(func(v *Values) *string { return &v.Lint.Profile }),
		Choices:  append(lint.Profiles(), lint.NoProfile),
		Commands: LintCommand, Callers: Service | Python,
	}, {
		Name: "rule", Placeholder: "NAME=off,...",
		Help:     "Set a rule to off, warning or error.",
		Value:    Value{Kind: List, Set: setRule},
		Commands: LintCommand, Callers: Service | Python,
	}, {
		Name: "require", Placeholder: "TYPE:a,b.c",
		Help:     "Fail a page unless an item of the type has these fields. Repeat; put every or main before TYPE.",
		Value:    Value{Kind: Repeated, Set: addRequirement},
		Commands: LintCommand, Callers: Service | Python,
	}, {
		Name: "max-messages", Default: strconv.Itoa(lint.DefaultMaxMessages),
		Help:     "Messages to show for one page.",
		Value:    amountValue(func(v *Values) *int { return &v.Lint.MaxMessages }),
		Commands: LintCommand, Callers: Service | Python,
	}, {
		Name: "fail-on", Placeholder: "SEVERITY",
		Help:     "The least severity that gives exit status 1; error by default.",
		Value:    textValue(func(v *Values) *string { return &v.Lint.FailOn }),
		Choices:  append(namesOf(lint.Error, lint.Warning), "never"),
		Commands: LintCommand,
	}, {
		Name: "config", Placeholder: "FILE",
		Help:     "A configuration file; itemgraph.toml if there is one.",
		Value:    pathValue(func(v *Values) *string { return &v.Lint.Config }),
		Commands: LintCommand,
	}, {
		Name: "baseline", Placeholder: "FILE",
		Help:     "Pass over the faults that this file lists, and fail a page that has lost a rich result or its main thing.",
		Value:    pathValue(func(v *Values) *string { return &v.Lint.Baseline }),
		Commands: LintCommand,
	}, {
		Name:     "update-baseline",
		Help:     "Record these pages as they are now in the baseline file.",
		Value:    switchValue(func(v *Values) *bool { return &v.Lint.UpdateBaseline }),
		Commands: LintCommand,
	}}
}

// LintOptions returns the library's options, for all but each page's own address and encoding.
func (v *Values) LintOptions() lint.Options {
	options := v.Lint.Options
	options.Limits = v.Limits
	return options
}

func setRule(v *Values, setting string) error {
	name, text, _ := strings.Cut(setting, "=")
	var severity lint.Severity
	if err := severity.UnmarshalText([]byte(text)); err != nil {
		return fmt.Errorf("%.60q is not NAME=off, NAME=warning or NAME=error", setting)
	}
	if v.Lint.Severities == nil {
		v.Lint.Severities = lint.Severities{}
	}
	v.Lint.Severities[name] = severity
	return lint.Severities{name: severity}.Check()
}

func addRequirement(v *Values, text string) error {
	var requirement lint.Requirement
	if err := requirement.UnmarshalText([]byte(text)); err != nil {
		return err
	}
	v.Lint.Require = append(v.Lint.Require, requirement)
	return nil
}
