package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
)

// A Severity says how much a message matters.
type Severity uint8

// The severities, from the least.
const (
	Off     Severity = iota // the rule gives no messages
	Warning                 // consumers may ignore or misread something
	Error                   // data is lost, or the standard is broken
)

var severityNames = []string{Off: "off", Warning: "warning", Error: "error"}

// String returns "off", "warning" or "error".
func (s Severity) String() string { return severityNames[min(s, Error)] }

// MarshalText is String.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String writes.
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown severity %q: use off, warning or error", text)
	}
	*s = Severity(i)
	return nil
}

// A Rule is one kind of fault. Its name never changes.
type Rule struct {
	Name     string
	Severity Severity // by default
	Summary  string
	Help     string // how such faults are mended

	// general, if set, drops from a subject what differs between the pages of one template.
	general func(subject string) string
	// excusable says that some of its errors need not cost a page its rich results.
	excusable bool
	// costly says that its faults cost a rich result.
	costly bool
	// since is the first version of the baseline's format that can list its faults, if that is not 1.
	since int
}

func noWord(string) string { return "" }

func firstWord(subject string) string {
	word, _, _ := strings.Cut(subject, " ")
	return word
}

// withoutID keeps the value of an itemtype, which is the template's, and drops that of another attribute.
func withoutID(subject string) string {
	if strings.HasPrefix(subject, "itemtype ") {
		return subject
	}
	return firstWord(subject)
}

func ruleNamed(name string) *Rule {
	for _, rule := range rules {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}

// Rules returns every rule.
func Rules() []Rule {
	all := make([]Rule, len(rules))
	for i, rule := range rules {
		all[i] = *rule
	}
	return all
}

// Severities change rules, by name.
type Severities map[string]Severity

// Check returns an error if a name is not a rule's.
func (s Severities) Check() error {
	var unknown []string
	for name := range s {
		if ruleNamed(name) == nil {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	name := slices.Min(unknown)
	if hint := spelling.Hint(spelling.Nearest(name, slices.Values(names))); hint != "" {
		return fmt.Errorf("unknown rule %q%s", name, hint)
	}
	return fmt.Errorf("unknown rule %q: use one of %s", name, strings.Join(names, ", "))
}
