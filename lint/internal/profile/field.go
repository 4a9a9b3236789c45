package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A field names values by the properties of schema.org. The zero field names none.
type field struct{ paths.Field }

func (f *field) UnmarshalText(text []byte) (err error) {
	f.Field, err = paths.ParseVisitField(string(text))
	for _, path := range f.Paths() {
		names, _ := path.Properties()
		for _, name := range names {
			if schemaorg.Lookup(strings.TrimSuffix(name, "-input")) == nil {
				return fmt.Errorf("schema.org has no property %q", name)
			}
		}
	}
	return err
}

func (f field) isSet() bool { return len(f.Paths()) > 0 }

// names returns the paths that an author can add to the item itself, without their filters.
func (f field) names() (names []string) {
	for _, path := range f.Paths() {
		properties, leadInwards := path.Properties()
		name := strings.Join(properties, ".")
		if leadInwards && name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
