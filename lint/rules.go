package lint

import (
	"fmt"
	"maps"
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
}

var (
	orphanProperty    = &Rule{"orphan-property", Error, "An itemprop that no item owns."}
	itemrefMissing    = &Rule{"itemref-missing", Error, "An itemref names an id that no element has."}
	itemrefRedundant  = &Rule{"itemref-redundant", Error, "An itemref reaches an element twice."}
	itemrefLoop       = &Rule{"itemref-loop", Error, "Items contain each other through itemref."}
	missingItemscope  = &Rule{"missing-itemscope", Error, "An itemtype, itemid or itemref on an element that is no item."}
	missingItemtype   = &Rule{"missing-itemtype", Error, "An itemid on an item that has no type."}
	invalidItemtype   = &Rule{"invalid-itemtype", Error, "An itemtype that is empty or relative."}
	emptyItemprop     = &Rule{"empty-itemprop", Error, "An itemprop with no name in it."}
	attributeConflict = &Rule{"attribute-conflict", Error, "An itemprop beside name on a meta, or beside rel on a link."}
	unparsableURL     = &Rule{"unparsable-url", Error, "A URL that does not parse."}
	missingValue      = &Rule{"missing-value", Error, "An element without the attribute that its value comes from."}
	misnested         = &Rule{"misnested", Error, "Misnested tags that clone a property or move it out of its item."}
	jsonldInvalid     = &Rule{"jsonld-invalid", Error, "JSON-LD that cannot be read."}
	jsonldRepaired    = &Rule{"jsonld-repaired", Error, "JSON-LD that can be read only after a repair."}
	required          = &Rule{"required", Error, "A page lacks an item or a field that was required of it."}

	jsonldContext   = &Rule{"jsonld-context", Warning, "A JSON-LD context that is missing, unknown or invalid."}
	unknownType     = &Rule{"unknown-type", Warning, "A type that schema.org does not have, or spells otherwise."}
	unknownProperty = &Rule{"unknown-property", Warning, "A property that schema.org does not have, or spells otherwise."}
	wrongDomain     = &Rule{"wrong-domain", Warning, "A property on a type that does not have it."}
	superseded      = &Rule{"superseded", Warning, "A term that schema.org has replaced."}
	invalidURL      = &Rule{"invalid-url", Warning, "A URL that parses, but is not valid."}
	invalidValue    = &Rule{"invalid-value", Warning, "A value that is not the date, duration, number, URL or enumeration member expected."}
	nonstandard     = &Rule{"nonstandard", Warning, "Markup that only a lenient reader understands."}

	// tooMany cannot be configured. It takes the severity of the worst that it stands for.
	tooMany = &Rule{"too-many-messages", Warning, "The page has more messages than are shown."}
)

var rules = []*Rule{
	orphanProperty, itemrefMissing, itemrefRedundant, itemrefLoop, missingItemscope, missingItemtype, invalidItemtype,
	emptyItemprop, attributeConflict, unparsableURL, missingValue, misnested, jsonldInvalid, jsonldRepaired, required,
	jsonldContext, unknownType, unknownProperty, wrongDomain, superseded, invalidURL, invalidValue, nonstandard,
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
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if !slices.Contains(names, name) {
			if hint := spelling.Hint(spelling.Nearest(name, slices.Values(names))); hint != "" {
				return fmt.Errorf("unknown rule %q%s", name, hint)
			}
			return fmt.Errorf("unknown rule %q: use one of %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}
