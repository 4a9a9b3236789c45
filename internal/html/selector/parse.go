// Package selector matches CSS selectors against a tree, in one pass and so in linear time.
//
// A compound is a part of a selector that tests one element, such as "a.buy[href]". Cascadia judges those. It would
// backtrack over combinators and count siblings anew for each element, so this package does both of these itself.
package selector

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
)

// A Selector is a list of selectors, such as "h1, main > .price". It is safe to use from many goroutines.
type Selector struct {
	compounds []compound
	last      set // the compounds that end a selector of the list
}

// A set has a bit for each compound.
type set uint64

const maxCompounds = 64

type compound struct {
	combinator byte // what joins it to the one before: ' ', '>', '+' or '~'; 0 if it is the first
	test       cascadia.Sel
	positions  []position
	name       string   // the element's in lower case, or "" for any
	words      [][]byte // its plain classes and ids, which the element's start tag must have
}

// A position is a pseudo-class that asks where an element is among its siblings.
type position struct {
	number int // from 1, or -1 for the last
	ofType bool
}

// Parse reads a list of selectors.
func Parse(text string) (*Selector, error) {
	s := new(Selector)
	combinator := byte(0)
	for rest := strings.TrimSpace(text); ; {
		end := indexOutside(rest, " \t\n>+~,")
		c, err := parseCompound(rest[:end])
		if err != nil {
			return nil, err
		}
		if len(s.compounds) == maxCompounds {
			return nil, fmt.Errorf("it has over %d parts", maxCompounds)
		}
		c.combinator = combinator
		s.compounds = append(s.compounds, c)
		if end == len(rest) {
			s.last |= 1 << (len(s.compounds) - 1)
			return s, nil
		}
		combinator, rest = cutCombinator(rest[end:])
		if combinator == ',' {
			s.last |= 1 << (len(s.compounds) - 1)
			combinator = 0
		}
	}
}

func cutCombinator(text string) (combinator byte, rest string) {
	text = strings.TrimSpace(text)
	if strings.IndexAny(text, ">+~,") == 0 {
		return text[0], strings.TrimSpace(text[1:])
	}
	return ' ', text
}

// indexOutside returns where the first of some bytes is that no bracket, quote or backslash hides, or else the length.
func indexOutside(text, wanted string) int {
	depth := 0
	quote := byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(wanted, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
	}
	return len(text)
}

// Cut parts text at the ")" that ends a selector. It reports false if there is none.
func Cut(text string) (selector, rest string, found bool) {
	end := indexOutside(text, ")")
	return text[:end], text[min(end+1, len(text)):], end < len(text)
}

func parseCompound(text string) (c compound, err error) {
	if text == "" {
		return c, errors.New("a part of it is missing")
	}
	var forCascadia strings.Builder
	for text != "" {
		end := endOfSimple(text)
		simple := text[:end]
		text = text[end:]
		if simple[0] == ':' && !isPlainNegation(simple) {
			p, err := parsePosition(simple)
			if err != nil {
				return c, err
			}
			c.positions = append(c.positions, p)
			continue
		}
		c.noteWord(simple)
		forCascadia.WriteString(simple)
	}
	if forCascadia.Len() > 0 {
		c.test, err = cascadia.Parse(forCascadia.String())
	}
	return c, err
}

// endOfSimple returns the length of the first simple selector in a compound, such as "a", ".buy" or "[href]".
func endOfSimple(text string) int {
	if text[0] == '[' {
		return min(1+indexOutside(text[1:], "]")+1, len(text))
	}
	start := 1
	if text[0] == '\\' {
		start = 0
	}
	return start + indexOutside(text[start:], ".#[:")
}

// isPlainNegation is true of a :not() that needs only the element itself.
func isPlainNegation(simple string) bool {
	inner, isNegation := strings.CutPrefix(strings.ReplaceAll(simple, ", ", ","), ":not(")
	return isNegation && indexOutside(inner, ": \t\n>+~") == len(inner)
}

// noteWord keeps what lets most elements be ruled out before their attributes are read.
func (c *compound) noteWord(simple string) {
	switch {
	case strings.ContainsAny(simple, `\[:*|`):
	case simple[0] == '.' || simple[0] == '#':
		c.words = append(c.words, []byte(simple[1:]))
	default:
		c.name = strings.ToLower(simple)
	}
}

func parsePosition(simple string) (position, error) {
	name, argument, _ := strings.Cut(strings.ToLower(simple), "(")
	number, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(argument, ")")))
	hasNumber := err == nil && number > 0
	switch {
	case simple == ":first-child" || simple == ":first-of-type":
		return position{number: 1, ofType: name == ":first-of-type"}, nil
	case simple == ":last-child":
		return position{number: -1}, nil
	case hasNumber && (name == ":nth-child" || name == ":nth-of-type"):
		return position{number: number, ofType: name == ":nth-of-type"}, nil
	}
	const supported = ":first-child, :last-child, :first-of-type, :nth-child(N), :nth-of-type(N) and a plain :not()"
	return position{}, fmt.Errorf("%.40q is not supported; the pseudo-classes are %s", simple, supported)
}
