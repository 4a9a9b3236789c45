// Package profile holds what a consumer asks of a page before it shows a rich result, and judges items by that.
//
// A profile is a folder of this package. Each of its TOML files is a feature, such as a product snippet.
// A feature's roots say which items it is for, and give each a shape. A shape lists needs, and the shapes
// of the item's parts, such as its offers. A need names values by a field, in the language of package paths.
// A gap is a need that is not met.
package profile

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/itemgraph/itemgraph/schemaorg"
)

//go:embed google
var files embed.FS

// A Profile is the features of one consumer. It may be used from many goroutines.
type Profile struct {
	Consumer string
	Features []*Feature // by name

	rootsByType sync.Map // from *schemaorg.Term to []*root
}

// A Feature is one kind of rich result.
type Feature struct {
	Name    string `toml:"-"` // that of its file
	Title   string
	Source  string // the address of the consumer's documentation
	Read    string // the month in which the source said so
	Retired bool
	// OnePerPage are the types of thing that lose the feature on a page that lists several of them.
	OnePerPage []schemaType `toml:"one-per-page"`
	Roots      []*root
	Shapes     map[string]*shape
}

// A root says which items a feature is for: those at the top of the page or under mainEntity, unless it says otherwise.
type root struct {
	Types  []schemaType
	Except []schemaType // subtypes that it is not for, unless Types names them too
	Shape  string

	Under    []string // more properties whose values it is for
	Anywhere bool
	Nested   bool     // it is only for values of Under
	NotJust  []string `toml:"not-just"` // it is not for an item that is a value of only these properties
	When     field
	Unless   field
	Provided string // what else must be so for the item to qualify, which its markup cannot show

	feature *Feature
	shape   *shape
}

// A shape is what is asked of an item.
type shape struct {
	Types []schemaType // of a part
	Text  bool         // a part may be text or a URL

	Required    []need
	Expected    []need
	Recommended []need
	Inherits    field // the items whose values count as this one's
	Parts       []*part
	Enough      field // with a value here, no part that is an alternative need be sound
}

func (s *shape) excusesLast() bool {
	needs := slices.Concat(s.Required, s.Expected, s.Recommended)
	return slices.ContainsFunc(needs, func(n need) bool { return n.exceptLast })
}

// A part gives shapes to the values at a path. Each value takes the first shape whose type it has, and must have one.
// An item with no type takes the last, which is the most general.
type part struct {
	Path   field
	Shapes []string // each is a name in the same file, or "feature/name"
	// Alternative says that one sound value will do, among those of all the parts that have this set.
	Alternative bool
	// JudgedApart says that its values get verdicts of their own, which have what is recommended for them.
	JudgedApart bool   `toml:"judged-apart"`
	Fix         string // for a value of the wrong kind, if the name of a shape's type would not help

	shapes    []*shape
	mindsLast bool // one of them asks less of the last value
}

type schemaType struct{ *schemaorg.Term }

func (t *schemaType) UnmarshalText(name []byte) error {
	t.Term = schemaorg.Lookup(string(name))
	if t.Term == nil || t.Kind != schemaorg.Type {
		return fmt.Errorf("schema.org has no type %q", name)
	}
	return nil
}

func isAny(term *schemaorg.Term, types []schemaType) bool {
	return slices.ContainsFunc(types, func(t schemaType) bool { return term.IsA(t.Term) })
}

// A row is a profile, which is read when it is first asked for.
type row struct {
	name, consumer string

	once    sync.Once
	profile *Profile
	err     error
}

var table = []*row{{name: "google", consumer: "Google"}}

// Names returns the names of the profiles.
func Names() (names []string) {
	for _, r := range table {
		names = append(names, r.name)
	}
	return names
}

// Named returns the profile with a name.
func Named(name string) (*Profile, error) {
	for _, r := range table {
		if r.name == name {
			r.once.Do(func() { r.profile, r.err = load(files, r.name, r.consumer) })
			return r.profile, r.err
		}
	}
	return nil, fmt.Errorf("unknown profile %.60q: use %s", name, strings.Join(Names(), ", "))
}

func load(files fs.FS, folder, consumer string) (*Profile, error) {
	names, err := fs.Glob(files, folder+"/*.toml")
	if err != nil {
		return nil, err
	}
	p := &Profile{Consumer: consumer}
	shapes := map[string]*shape{}
	for _, name := range names {
		f := &Feature{Name: strings.TrimSuffix(path.Base(name), ".toml")}
		keys, err := toml.DecodeFS(files, name, f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if unknown := slices.DeleteFunc(keys.Undecoded(), isInNeed); len(unknown) > 0 {
			return nil, fmt.Errorf("%s: unknown key %q", name, unknown[0])
		}
		p.Features = append(p.Features, f)
		for shapeName, s := range f.Shapes {
			shapes[f.Name+"/"+shapeName] = s
		}
	}
	for _, f := range p.Features {
		if err := f.link(shapes); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// isInNeed is true of the keys that [need.UnmarshalTOML] checks by itself.
func isInNeed(key toml.Key) bool {
	return len(key) > 3 && slices.Contains([]string{"required", "expected", "recommended"}, key[2])
}

// link finds the shapes that a feature names, among all of the profile's.
func (f *Feature) link(shapes map[string]*shape) (err error) {
	find := func(name string) *shape {
		if !strings.Contains(name, "/") {
			name = f.Name + "/" + name
		}
		if shapes[name] == nil {
			err = fmt.Errorf("%s: there is no shape %q", f.Name, name)
		}
		return shapes[name]
	}
	for _, r := range f.Roots {
		r.feature = f
		if !f.Retired {
			r.shape = find(r.Shape)
		}
	}
	for _, s := range f.Shapes {
		for _, n := range slices.Concat(s.Required, s.Expected) {
			if n.called != "" && n.fix == "" && n.form.fix == "" {
				return fmt.Errorf("%s: the need for %s must say its fix", f.Name, n.called)
			}
		}
		for _, p := range s.Parts {
			for _, name := range p.Shapes {
				found := find(name)
				if found != nil && len(found.Types) == 0 {
					return fmt.Errorf("%s: the shape %q is a part's, so it needs types", f.Name, name)
				}
				p.shapes = append(p.shapes, found)
				p.mindsLast = p.mindsLast || (found != nil && found.excusesLast())
			}
		}
	}
	return err
}

// rootsFor returns the roots that are for a type.
func (p *Profile) rootsFor(term *schemaorg.Term) []*root {
	if known, ok := p.rootsByType.Load(term); ok {
		return known.([]*root)
	}
	var roots []*root
	for _, f := range p.Features {
		for _, r := range f.Roots {
			isNamed := slices.Contains(r.Types, schemaType{term})
			isSubtype := isAny(term, r.Types) && !isAny(term, r.Except)
			if isNamed || isSubtype {
				roots = append(roots, r)
			}
		}
	}
	p.rootsByType.Store(term, roots)
	return roots
}
