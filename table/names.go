package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/text/wording"
)

// readByline takes the text that names one or more authors. A profile's URL or a handle names nobody.
func readByline(s *search, c *candidate) any {
	line, ok := readName(s, c).(string)
	if !ok || strings.Contains(line, "://") || strings.HasPrefix(line, "www.") || strings.HasPrefix(line, "@") {
		return nil
	}
	if s.isOrganization(c) {
		return line
	}
	line = withoutRemark(withoutLead(line))
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return nil
	}
	return line
}

func (s *search) isOrganization(c *candidate) bool {
	isPart := len(c.Trail) > 1 // and not the thing itself, whose author is plain text
	isItsName := isPart && s.page.Is(c.owner(), "Organization")
	return isItsName || s.page.Is(c.item, "Organization")
}

// leads are the words for "by". Those but the English one also start names, as in "Von Example".
var leads = []string{"von", "par", "por"}

// withoutLead drops what introduces the names, as in "By", "Written by" or "Text:".
func withoutLead(byline string) string {
	first, rest, _ := strings.Cut(byline, " ")
	second, afterSecond, _ := strings.Cut(rest, " ")
	isLead := strings.HasSuffix(first, ":") || strings.EqualFold(first, "by")
	mayBeLead := slices.Contains(leads, strings.ToLower(first))
	switch {
	case rest != "" && isLead, afterSecond != "" && mayBeLead:
		return rest
	case afterSecond != "" && (second == "by" || second == "by:"):
		return afterSecond
	}
	return byline
}

// withoutRemark drops what stands in brackets after a name, such as initials or a role.
func withoutRemark(name string) string {
	if at := strings.LastIndexByte(name, '('); at >= 0 && strings.HasSuffix(name, ")") {
		return strings.TrimSpace(name[:at])
	}
	return name
}

// chooseNames takes the first source that names someone other than the site, or else the first.
func chooseNames(s *search, sources []source) candidate {
	for _, source := range sources {
		names := s.namesIn(source)
		if slices.ContainsFunc(names, func(name string) bool { return !s.page.IsSiteName(name) }) {
			return listOf(source, distinct(names))
		}
	}
	return listOf(sources[0], distinct(s.namesIn(sources[0])))
}

// namesIn splits only a lone byline. A page that lists its authors has parted them already.
func (s *search) namesIn(from source) []string {
	lone := &from[0]
	isCitation := strings.Contains(lone.Property, "citation_") // whose comma is that of "Lee, Ann"
	switch {
	case len(from) > 1 || s.isOrganization(lone) || s.page.IsSiteName(lone.text()):
		return from.texts()
	case isCitation || strings.ContainsAny(lone.text(), ";、"):
		return splitAtAny(lone.text(), ";、")
	}
	return splitByline(lone.text())
}

// conjunctions join names in the commonest languages. "Ortega y Gasset" is safe, since "Gasset" is no whole name.
var conjunctions = []string{" and ", " & ", " und ", " et ", " y ", " e ", " en ", " og ", " och ", " ve ", " и "}

// splitByline parts "A. One, B. Two Jr. and C. Three". It leaves "Lee, Ann" and "Office of Food and Water" whole.
func splitByline(byline string) []string {
	listed := byline
	for _, conjunction := range conjunctions {
		listed = strings.ReplaceAll(listed, conjunction, ",")
	}
	var names []string
	wholeNames := 0
	hasRole := false
	for _, part := range splitAtAny(listed, ",") {
		part = withoutRemark(part)
		switch {
		case part == "":
		case len(names) > 0 && isSuffix(part):
			names[len(names)-1] += ", " + part
		case wholeNames > 0 && hasWordOf(part, roles):
			hasRole = true
		case hasWordOf(part, wordsOfBodies):
			return []string{byline}
		default:
			names = append(names, part)
			if isWholeName(part) {
				wholeNames++
			}
		}
	}
	isInReverse := len(names) == 2 && listed == byline && startsWithParticle(byline) // as "De Silva, Ann Marie" is
	isOneName := isInReverse || wholeNames < 2
	if isOneName && !hasRole {
		return []string{byline}
	}
	return names
}

var (
	// roles are in the job titles that follow a name after a comma.
	roles = []string{"editor", "writer", "reporter", "correspondent", "contributor", "columnist"}
	// wordsOfBodies are in the names of organisations, and of no person.
	wordsOfBodies = []string{
		"of", "for", "für", "office", "department", "ministry", "agency", "administration", "institute", "university",
		"council", "association", "society", "foundation", "center", "centre", "committee", "commission", "company",
		"team", "inc", "ltd", "llc", "gmbh",
	}
)

// startsWithParticle is true of a family name that has a word such as "van" before it.
func startsWithParticle(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), " ")
	return slices.Contains([]string{"van", "von", "de", "del", "della", "da", "di", "du", "dos", "la", "ter"}, first)
}

func hasWordOf(text string, words []string) bool {
	return slices.ContainsFunc(wording.Of(text), func(word string) bool { return slices.Contains(words, word) })
}

// isSuffix is true of what follows a name and belongs to it: "Jr.", "III", or a degree such as "Ph.D." or "RN".
func isSuffix(part string) bool {
	letters := strings.ReplaceAll(part, ".", "")
	if slices.Contains([]string{"jr", "sr", "esq", "phd", "psyd", "msc", "bsc", "pharmd"}, strings.ToLower(letters)) {
		return true
	}
	isAgency := letters == "AP" || letters == "AFP" || letters == "DPA"
	isCapitals := strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == ""
	return isCapitals && !isAgency && len(letters) <= len("FACOG")
}

// isWholeName reports whether a text has the shape of a person's given and family names.
func isWholeName(text string) bool {
	const mostWords = 4
	words := strings.Count(text, " ") + 1
	return words > 1 && words <= mostWords
}
