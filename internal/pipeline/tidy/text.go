package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/page/prose"
	"github.com/itemgraph/itemgraph/item"
)

// clean lays out a string from JSON-LD or an attribute, and removes its markup.
func (t *Pass) clean(v *item.Value) {
	if prose.IsClean(v.Text) {
		return
	}
	if !prose.IsCollapsed(v.Text) {
		t.text = prose.AppendLines(t.text[:0], v.Text)
		v.Text = t.keepText(v.Text)
	}
	// Templates often escape text that was escaped or was markup already, so one round can uncover work for a second.
	// But tags that appear when markup is removed were shown to the reader, and stay.
	text := v.Text
	hadTags := false
	for range 2 {
		if !hadTags && prose.IsMarkup(text) {
			t.text = prose.AppendWithoutMarkup(t.text[:0], text)
			hadTags = true
		} else if strings.Contains(text, "&") {
			t.text = prose.AppendDecoded(t.text[:0], text)
		} else {
			break
		}
		text = t.keepText(text)
	}
	t.respell(v, text)
}

// keepText returns the buffer as a string of the result. That is the earlier string, if nothing has changed.
func (t *Pass) keepText(earlier string) string {
	if string(t.text) == earlier {
		return earlier
	}
	return prose.Trim(t.page.Strings.Of(t.text))
}
