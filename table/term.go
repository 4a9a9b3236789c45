package table

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// shortName returns the end of a term's URL. A name such as "shop:item" is no URL, and stays whole.
func shortName(term string) string {
	if weburl.IsHTTP(term) {
		return term[strings.LastIndexAny(term, "/#")+1:]
	}
	return strings.TrimPrefix(term, "schema:")
}

// readTerm gives the short name of a type or an enumeration's member.
func readTerm(s *search, c *candidate) any {
	name := oneLine(shortName(c.Value.Text))
	if s.column.enumeration != nil {
		return memberOf(s.column.enumeration, name)
	}
	if name == "" {
		return nil
	}
	if s.column.spellings == nil {
		return name
	}
	parts := strings.Split(name, ",")
	for i, part := range parts {
		parts[i] = s.column.spellings[wording.Squeezed(part)]
		if parts[i] == "" {
			return name
		}
	}
	return strings.Join(parts, ", ")
}

// memberOf also takes a name without the ending that its fellows have, as "new" for NewCondition.
func memberOf(enumeration *schemaorg.Term, name string) any {
	for _, ending := range [...]string{"", "Condition", "EventAttendanceMode"} {
		if member := schemaorg.Find(wording.Squeezed(name)+ending, schemaorg.Member); member.IsA(enumeration) {
			return member.Name
		}
	}
	return nil
}

func chooseTerm(s *search, sources []source) candidate { return s.preferNamed(sources)[0][0] }

// chooseNarrowestType passes over the types that another of the same thing extends, and those of another sort.
func chooseNarrowestType(s *search, sources []source) candidate {
	narrowest := sources[0][0]
	for _, source := range sources {
		for _, c := range source {
			term := schemaorg.Lookup(c.text())
			known := schemaorg.Lookup(narrowest.text())
			if term == nil {
				continue
			}
			isNarrower := term != known && term.IsA(known)
			isFirstSought := !s.isSought(known) && s.isSought(term)
			if known == nil || isNarrower || isFirstSought {
				narrowest = c
			}
		}
	}
	return narrowest
}

func (s *search) isSought(term *schemaorg.Term) bool {
	for _, t := range s.kind.sought.Types {
		if term.IsA(schemaorg.Parse(t.URL(), schemaorg.Type)) {
			return true
		}
	}
	return false
}

func readBoolean(s *search, c *candidate) any {
	name := shortName(c.Value.Text)
	truth := lexical.ReadBoolean(name)
	wanted := lexical.ReadBoolean(s.column.trueIf)
	switch {
	case s.column.trueIf != "" && !wanted.OK():
		return strings.EqualFold(name, s.column.trueIf)
	case !truth.OK():
		return nil
	case wanted.OK():
		return truth.Text == wanted.Text
	}
	return truth.Text == "true"
}
