package itemgraph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
)

// Options say where a page is from and how to read it. The zero value reads
// microdata as its authors meant it, and prunes loops.
type Options struct {
	// Address is the page's absolute URL. Without one, relative URLs stay as
	// written, and RDF places the page at https://page.invalid/ followed by Name.
	Address string
	// Name is what else the page goes by, such as a path.
	Name string
	// Encoding is a label such as "windows-1251". It overrides what the page
	// declares, except by a byte order mark.
	Encoding string

	// Syntax is the set of syntaxes to read. Zero means [item.Microdata].
	Syntax item.Syntax
	// Tidy makes items alike across sites and syntaxes: one spelling of schema.org,
	// clean text, typed numbers and dates, and no empty values. It excludes Strict.
	Tidy bool
	// Types, if any, makes the top-level items those of these types or their
	// subtypes, wherever they are in the page. See [query.ParseTypes] for the names.
	Types []string
	// Strict follows the letter of the HTML standard, and so drops data that many pages mean to give.
	Strict bool
	// Loops says what to do where itemref makes items contain each other.
	Loops LoopPolicy
	// InnerHTML keeps the markup of each microdata value, for [item.Value.HTML].
	InnerHTML bool

	Limits limit.Set
}

// check returns the parsed types, or what is wrong with the options.
func (o *Options) check() (types []query.Type, err error) {
	if o.Strict && o.Tidy {
		return nil, errors.New("the strict and tidy readings exclude each other")
	}
	return query.ParseTypes(o.Types...)
}

// A LoopPolicy is a way of handling itemref loops. All three report them.
type LoopPolicy uint8

// The policies.
const (
	Prune  LoopPolicy = iota // drop only the properties that are part of a loop
	Keep                     // drop nothing: items form cycles
	Reject                   // fail with a [*LoopError]
)

var loopPolicies = []string{Prune: "prune", Keep: "keep", Reject: "reject"}

// String returns "prune", "keep" or "reject".
func (p LoopPolicy) String() string { return loopPolicies[min(p, Reject)] }

// UnmarshalText reads what String writes.
func (p *LoopPolicy) UnmarshalText(text []byte) error {
	i := slices.Index(loopPolicies, string(text))
	if i < 0 {
		return fmt.Errorf("unknown way to handle loops %q: use prune, keep or reject", text)
	}
	*p = LoopPolicy(i)
	return nil
}

// A LoopError says that a page has loops and the policy is [Reject].
type LoopError struct{ Loops []item.Loop }

// Error describes the first loop.
func (e *LoopError) Error() string {
	message := "rejected " + e.Loops[0].String()
	if more := len(e.Loops) - 1; more > 0 {
		message += fmt.Sprintf("; the page has %d more", more)
	}
	return message
}
