package html

import "sort"

// Origins lead from the offsets in a script's text back to the source.
type Origins struct {
	start  int32   // where the text starts in the source
	shifts []shift // only in XML, where the text is decoded
}

// A shift is a place from which the text and the source run side by side.
type shift struct{ text, source int32 }

// Range returns where a part of the text is in the source.
func (o Origins) Range(from, to int32) Range {
	from, to = o.offset(from), o.offset(to)
	return Range{from, max(from, to)}
}

func (o Origins) offset(at int32) int32 {
	later := sort.Search(len(o.shifts), func(i int) bool { return o.shifts[i].text > at })
	if later == 0 {
		return o.start + at
	}
	last := o.shifts[later-1]
	return last.source + at - last.text
}

// ScriptText returns the content of a script element. In HTML that is a part of the source, with its
// line breaks as they were written. In XML, a script has character references and CDATA sections.
func (t *Tree) ScriptText(n NodeID) ([]byte, Origins) {
	node := &t.Nodes[n]
	switch {
	case node.End == n+1:
		return nil, Origins{start: node.Source.To}
	case t.xml:
		return t.xmlScriptText(n)
	}
	source := t.Nodes[n+1].Source
	return t.Source[source.From:source.To], Origins{start: source.From}
}

func (t *Tree) xmlScriptText(n NodeID) (text []byte, origins Origins) {
	origins.start = t.Nodes[n].Source.To
	for id := n + 1; id < t.Nodes[n].End; id++ {
		node := &t.Nodes[id]
		if node.Kind != Text {
			continue
		}
		src := t.Source[:node.Source.To]
		for at := int(node.Source.From); at < len(src); {
			origins.shifts = append(origins.shifts, shift{int32(len(text)), int32(at)})
			end := len(src)
			if node.Flags&withReferences != 0 {
				end = indexFrom(src, at, '&')
			}
			text = append(text, src[at:end]...)
			at = end
			if at < len(src) {
				var width int
				text, width = appendReference(text, src[at:], node.Flags, false)
				at += width
			}
		}
	}
	return text, origins
}
