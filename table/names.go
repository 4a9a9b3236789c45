package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// readByline takes the text that names one or more authors. A profile's URL or a handle names nobody.
func readByline(v *item.Value, r *rules) any {
	line, ok := readLine(v, r).(string)
	if !ok || strings.Contains(line, "://") || strings.HasPrefix(line, "www.") || strings.HasPrefix(line, "@") {
		return nil
	}
	line = withoutLead(line)
	if !strings.ContainsFunc(line, unicode.IsLetter) || withoutRemark(line) == "" {
		return nil
	}
	return line
}

// leads are the words for "by" that come before names. Those that also start names, such as "van", are left out.
var leads = []string{"by", "von", "par", "por"}

// withoutLead drops what introduces the names, as in "By", "Written by" or "Text:".
func withoutLead(byline string) string {
	first, rest, _ := strings.Cut(byline, " ")
	second, afterSecond, _ := strings.Cut(rest, " ")
	switch {
	case rest != "" && (strings.HasSuffix(first, ":") || slices.Contains(leads, strings.ToLower(first))):
		return rest
	case afterSecond != "" && (second == "by" || second == "by:"):
		return afterSecond
	}
	return byline
}

// roles are in the job titles that follow a name after a comma.
var roles = []string{"editor", "writer", "reporter", "correspondent", "contributor", "columnist"}

func isRole(part string) bool {
	return slices.ContainsFunc(wording.Of(part), func(word string) bool { return slices.Contains(roles, word) })
}

// chooseNames takes the first source that names someone other than the site, or else the first.
func chooseNames(f *filler, sources []source) bid {
	var first []string
	for _, s := range sources {
		var names []string
		for _, byline := range textsOf(s) {
			names = append(names, f.splitByline(byline)...)
		}
		if slices.ContainsFunc(names, func(name string) bool { return !f.isSiteName(name) }) {
			return bid{cell: distinct(names)}
		}
		if first == nil {
			first = names
		}
	}
	return bid{cell: distinct(first)}
}

// conjunctions join names in the commonest languages. "Ortega y Gasset" is safe, since "Gasset" is no whole name.
var conjunctions = []string{
	" and ", " & ", " und ", " et ", " y ", " e ", " en ", " og ", " och ", " ve ", " и ", ";", "、",
}

// splitByline parts "A. One, B. Two and C. Three". It leaves "Lee, Ann" and "Marks and Spencer" whole.
func (f *filler) splitByline(byline string) []string {
	listed := byline
	for _, conjunction := range conjunctions {
		listed = strings.ReplaceAll(listed, conjunction, ",")
	}
	var names []string
	whole := 0
	hasRole := false
	for part := range strings.SplitSeq(listed, ",") {
		name := withoutRemark(strings.TrimSpace(part))
		if name == "" {
			continue
		}
		if whole > 0 && isRole(name) {
			hasRole = true
			continue
		}
		names = append(names, name)
		if isWholeName(name) {
			whole++
		}
	}
	isList := whole >= 2 || hasRole || len(names) >= 2 && strings.ContainsAny(byline, ";、")
	if !isList || f.isSiteName(byline) {
		return []string{withoutRemark(byline)}
	}
	return names
}

// isWholeName reports whether a text has the shape of a person's given and family names.
func isWholeName(text string) bool {
	const mostWords = 4
	words := strings.Count(text, " ") + 1
	return words > 1 && words <= mostWords
}

// withoutRemark drops what stands in brackets after a name, such as initials or a role.
func withoutRemark(name string) string {
	if before, _, found := strings.Cut(name, "("); found && strings.HasSuffix(name, ")") {
		return strings.TrimSpace(before)
	}
	return name
}
