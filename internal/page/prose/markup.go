package prose

import "strings"

// This file removes the tags from a string that may or may not be HTML. The HTML parser cannot
// do that, since it takes "List<String>" and "a<b" for tags, and drops the string's line breaks.

// IsMarkup reports whether a string is plainly HTML: it has an end tag, a comment, a tag with
// an attribute's value, or a tag that needs no end. "Use a <div> here" only speaks of HTML.
func IsMarkup(s string) bool {
	for {
		before, t, after := cutTag(s)
		switch {
		case t.name == "":
			return false
		case t.isEnd || t.hasValue || t.name == comment || t.name == "br" || t.name == "hr":
			return true
		case (t.name == "p" || t.name == "li") && !strings.HasSuffix(before, " "):
			return true
		}
		s = after
	}
}

// AppendWithoutMarkup is [AppendDecoded] for a string of HTML. Its tags go, and each block gets lines of its own.
func AppendWithoutMarkup(text []byte, s string) []byte {
	afterBlock := false
	for {
		before, t, after := cutTag(s)
		if afterBlock {
			before = strings.TrimLeft(before, " \r\n")
		}
		if roleOf(t.name) == block {
			before = strings.TrimRight(before, " \r\n")
		}
		text = AppendDecoded(text, before)
		afterBlock = afterBlock && before == ""
		switch role := roleOf(t.name); {
		case t.name == "":
			return text
		case role == block:
			text = breakLine(text)
			afterBlock = true
		case role == hidden && !t.isEnd:
			after = afterEndTag(after, t.name)
		}
		s = after
	}
}

func afterEndTag(s, name string) string {
	for {
		_, t, after := cutTag(s)
		if t.name == "" || t.isEnd && t.name == name {
			return after
		}
		s = after
	}
}

// A tag is a start tag, an end tag or a comment.
type tag struct {
	name     string // in lower case
	isEnd    bool
	hasValue bool // of an attribute
}

const comment = "!--"

// cutTag cuts s around its first tag. If there is none, the tag's name is "".
func cutTag(s string) (before string, t tag, after string) {
	for from := 0; ; from++ {
		offset := strings.IndexByte(s[from:], '<')
		if offset < 0 {
			return s, tag{}, ""
		}
		from += offset
		rest := s[from+1:]
		if after, ok := readComment(rest); ok {
			return s[:from], tag{name: comment}, after
		}
		if t, after, ok := readTag(rest); ok {
			return s[:from], t, after
		}
	}
}

// readComment reads what follows a "<". It stops where another comment starts,
// or many unclosed ones would take quadratic time.
func readComment(s string) (after string, ok bool) {
	if !strings.HasPrefix(s, comment) {
		return "", false
	}
	reach, _, _ := strings.Cut(s, "<"+comment)
	end := strings.Index(reach, "-->")
	if end < 0 {
		return "", false
	}
	return s[end+len("-->"):], true
}

// readTag reads what follows a "<". It stops at the next one, so each byte is read a bounded number of times.
func readTag(s string) (t tag, after string, ok bool) {
	s, t.isEnd = strings.CutPrefix(s, "/")
	length := 0
	for length < len(s) && (isAlphanumeric(s[length]) || s[length] == '-' || s[length] == ':') {
		length++
	}
	if length == 0 || !isLetter(s[0]) {
		return tag{}, "", false
	}
	attributes, after, isClosed := cutAttributes(s[length:])
	if !isClosed || attributes != "" && attributes != "/" && attributes[0] != ' ' && attributes[0] != '\n' {
		return tag{}, "", false
	}
	written := s[:length]
	t.name = strings.ToLower(written)
	isBare := strings.Trim(attributes, " \n/") == ""
	// In "a<b and c>d" the words are no attributes, and in "List<Table>" the name is no element's.
	isKnown := roleOf(t.name) != unknown && (written == t.name || written == strings.ToUpper(written))
	isClosedNext := strings.HasPrefix(after[max(strings.IndexByte(after, '<'), 0):], "</"+written+">")
	t.hasValue = strings.Contains(attributes, `="`) || strings.Contains(attributes, "='") ||
		isKnown && hasUnquotedValue(attributes)
	return t, after, t.hasValue || isBare && (isKnown || t.isEnd || isClosedNext)
}

// cutAttributes cuts s at the ">" that ends a tag, which is not one in a quoted value.
func cutAttributes(s string) (attributes, after string, isClosed bool) {
	var quote byte
	for i := 0; i < len(s) && s[i] != '<'; i++ {
		switch c := s[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && i > 0 && s[i-1] == '=':
			quote = c
		case c == '>':
			return s[:i], s[i+1:], true
		}
	}
	return "", "", false
}

// hasUnquotedValue reports whether the first attribute has a value, as in <a href=/menu>.
func hasUnquotedValue(attributes string) bool {
	name, _, found := strings.Cut(strings.TrimLeft(attributes, " \n"), "=")
	return found && len(name) > 1 && !strings.Contains(name, " ")
}

// A role is what an element does to the text around it.
type role uint8

const (
	unknown role = iota
	inline
	block
	hidden
)

func roleOf(name string) role {
	switch name {
	case "a", "abbr", "b", "big", "button", "cite", "code", "del", "em", "font", "i", "iframe", "img", "ins", "kbd",
		"label", "mark", "meta", "o:p", "q", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "tt",
		"u", "wbr":
		return inline
	case "address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl",
		"dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "html",
		"li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead",
		"tr", "ul":
		return block
	case "noscript", "script", "style":
		return hidden
	}
	return unknown
}
