package tidy

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page/prose"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// collapse trims a string and collapses its white space.
func (t *Pass) collapse(s string) string {
	if prose.IsCollapsed(s) {
		return s
	}
	t.text = prose.Collapse(append(t.text[:0], s...), 0)
	return prose.Trim(t.page.Strings.Of(t.text))
}

// plainText removes the HTML tags and entities of a JSON-LD string. Templates
// often escape text that is markup already, so what one round uncovers gets a second.
func (t *Pass) plainText(s string) string {
	s = t.collapse(s)
	for range 2 {
		if strings.IndexByte(s, '&') < 0 && strings.IndexByte(s, '<') < 0 {
			break
		}
		lines := strings.Split(s, "\n")
		for i, line := range lines {
			lines[i] = t.withoutMarkup(line)
		}
		s = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	}
	return s
}

func (t *Pass) withoutMarkup(s string) string {
	// Words in angle brackets, such as a mail address, are text unless the string has real tags.
	if !html.HasKnownTag(s) || t.fragment.Parse([]byte("<body>"+s), t.page.Limits) != nil {
		// A URL is read as in an attribute, where "&copy=1" is not a sign.
		t.text = prose.Collapse(html.AppendUnescaped(t.text[:0], []byte(s), weburl.IsHTTP(s) || strings.HasPrefix(s, "/")), 0)
		return prose.Trim(t.page.Strings.Of(t.text))
	}
	const nodeCost = 64 // clones can make a large tree of a short string
	t.page.Work(nodeCost * len(t.fragment.Nodes))
	t.text = t.text[:0]
	for id := html.Root; id < t.fragment.Nodes[html.Root].End; {
		t.text, id = prose.Step(t.text, &t.fragment, id, html.Root)
	}
	return prose.Trim(t.page.Strings.Of(t.text))
}
