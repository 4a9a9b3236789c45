package paths

import (
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// Needs are what some paths want of a page besides its items and the usual outline. Only that much is read.
type Needs struct {
	Articles   bool // what its article elements say
	Selections []*Selection
	// Types, if any, are the URLs of all the types of item that are of use. A syntax with none of them may go unread.
	Types []string
	// Clues, if set, let a page with none of them go unread, but for its scripts.
	Clues *Clues
	// Scripted are the types to look for in scripts, on a page that has no item of any of them.
	Scripted []string
	// Tags, unless nil, are the only plain meta tags that are of use, by their names in the outline.
	Tags map[string]bool
	// Table becomes [item.Document.ReadFor].
	Table string
}

// Add notes what some paths need.
func (n *Needs) Add(paths ...Path) {
	for _, p := range paths {
		last := p.steps[len(p.steps)-1]
		isArticlePart := last.name == item.PageTime || last.name == item.PageDateline || last.name == item.PageAuthor
		n.Articles = n.Articles || isArticlePart
		if n.Tags != nil && strings.HasPrefix(last.name, item.PageMetaPrefix) {
			n.Tags[last.name] = true
		}
		if last.selection != nil {
			n.addSelection(last.selection)
		}
	}
}

// Join adds all that another reading needs. Both must have Tags.
func (n *Needs) Join(other *Needs) {
	n.Articles = n.Articles || other.Articles
	n.Types = append(n.Types, other.Types...)
	n.Scripted = append(n.Scripted, other.Scripted...)
	maps.Copy(n.Tags, other.Tags)
	for _, s := range other.Selections {
		n.addSelection(s)
	}
}

func (n *Needs) addSelection(s *Selection) {
	if !slices.ContainsFunc(n.Selections, func(known *Selection) bool { return known.Name == s.Name }) {
		n.Selections = append(n.Selections, s)
	}
}

// A Carrier lets a public type hand its needs to the pipeline, by embedding one, without exporting a method for it.
type Carrier struct{ carried *Needs }

// Carry returns the carrier of some needs.
func Carry(n *Needs) Carrier { return Carrier{n} }

func (c Carrier) needs() *Needs { return c.carried }

// NeedsOf returns the needs of a value that embeds a [Carrier].
func NeedsOf(holder interface{ needs() *Needs }) *Needs { return holder.needs() }
