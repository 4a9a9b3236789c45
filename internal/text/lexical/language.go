package lexical

import (
	"slices"
	"strings"
)

// The registered tags that the grammar does not produce.
var irregularTags = []string{
	"en-gb-oed", "i-ami", "i-bnn", "i-default", "i-enochian", "i-hak", "i-klingon", "i-lux", "i-mingo",
	"i-navajo", "i-pwn", "i-tao", "i-tay", "i-tsu", "sgn-be-fr", "sgn-be-nl", "sgn-ch-de",
}

// IsLanguageTag reports whether a tag is well-formed under BCP 47. It need not be registered.
//
// https://www.rfc-editor.org/rfc/rfc5646#section-2.1
func IsLanguageTag(tag string) bool {
	s := subtags(tag)
	if language := s.take(2, 8, isLetter); language != "" {
		for range 3 {
			if len(language) <= 3 {
				s.take(3, 3, isLetter) // extended language
			}
		}
		s.take(4, 4, isLetter) // script
		if s.take(2, 2, isLetter) == "" {
			s.take(3, 3, isDigit) // region
		}
		for s.takeVariant() {
		}
		for s.takeSection(func(c byte) bool { return isAlphanumeric(c) && c|0x20 != 'x' }, 2) {
			// extensions
		}
	}
	s.takeSection(func(c byte) bool { return c|0x20 == 'x' }, 1) // private use
	if s == "" && tag != "" && !strings.HasSuffix(tag, "-") {
		return true
	}
	return slices.ContainsFunc(irregularTags, func(irregular string) bool {
		return len(irregular) == len(tag) && strings.EqualFold(irregular, tag)
	})
}

type subtags string

// take removes and returns the first subtag if it has this length and these characters.
func (s *subtags) take(shortest, longest int, allowed func(byte) bool) string {
	first, rest, _ := strings.Cut(string(*s), "-")
	if len(first) < shortest || len(first) > longest || span(first, allowed) < len(first) {
		return ""
	}
	*s = subtags(rest)
	return first
}

func (s *subtags) takeVariant() bool {
	if cursor(*s).atDigit() {
		return s.take(4, 8, isAlphanumeric) != ""
	}
	return s.take(5, 8, isAlphanumeric) != ""
}

// takeSection removes a one-letter subtag and the one or more that belong to it.
func (s *subtags) takeSection(singleton func(byte) bool, shortest int) bool {
	rest := *s
	if rest.take(1, 1, singleton) == "" || rest.take(shortest, 8, isAlphanumeric) == "" {
		return false
	}
	for rest.take(shortest, 8, isAlphanumeric) != "" {
	}
	*s = rest
	return true
}
