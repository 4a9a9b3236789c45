package schemaorg

import (
	"strings"
	"unicode"
)

// MemberNamed returns the member of this property's enumerations that some words name, or nil. Letter case, spaces,
// hyphens and underscores do not count. Words of the enumeration's own name may be left out, so "new" is NewCondition.
func (t *Term) MemberNamed(words string) *Term {
	const longestWords = 80
	if t == nil || t.Expects&Enumeration == 0 || len(words) > longestWords {
		return nil
	}
	name := strings.Map(dropSeparator, words)
	if name == "" {
		return nil
	}
	if member := Find(name, Member); member.IsAny(t.Ranges) {
		return member
	}
	for _, enumeration := range t.Ranges {
		if member := completeMember(name, enumeration); member != nil {
			return member
		}
	}
	return nil
}

func dropSeparator(r rune) rune {
	if r == '-' || r == '_' || unicode.IsSpace(r) {
		return -1
	}
	return r
}

// completeMember tries each run of the words in an enumeration's name, before a name and after it.
func completeMember(name string, enumeration *Term) *Term {
	if !enumeration.IsA(&tEnumeration) {
		return nil
	}
	words := enumeration.Name
	isBoundary := func(at int) bool { return at == len(words) || unicode.IsUpper(rune(words[at])) }
	for from := range len(words) {
		for to := from + 1; isBoundary(from) && to <= len(words); to++ {
			if !isBoundary(to) {
				continue
			}
			for _, completed := range [...]string{name + words[from:to], words[from:to] + name} {
				if member := Find(completed, Member); member.IsA(enumeration) {
					return member
				}
			}
		}
	}
	return nil
}
