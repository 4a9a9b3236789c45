package html

import "sort"

// Origins lead from the offsets in a script's text back to the source.
type Origins struct {
	start  int32   // where the text starts in the source
	pieces []piece // only in XML, where the text is decoded
}

// A piece of the text runs side by side with its source, but for a character reference at its end.
type piece struct{ text, source Range }

// Range returns where a part of the text is in the source.
func (o Origins) Range(from, to int32) Range {
	if o.pieces != nil {
		from, to = o.inSource(from, from+1), o.inSource(to, to)
	}
	return Range{o.start + from, o.start + max(from, to)}
}

// inSource places an offset by the first piece that reaches another.
func (o Origins) inSource(at, reached int32) int32 {
	last := len(o.pieces) - 1
	p := o.pieces[sort.Search(last, func(i int) bool { return o.pieces[i].text.To >= reached })]
	if at >= p.text.To {
		return p.source.To
	}
	return min(p.source.From+at-p.text.From, p.source.To)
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
	for id := n + 1; id < t.Nodes[n].End; id++ {
		node := &t.Nodes[id]
		if node.Kind != Text {
			continue
		}
		src := t.Source[:node.Source.To]
		for at := int(node.Source.From); at < len(src); {
			next := piece{text: Range{From: int32(len(text))}, source: Range{From: int32(at)}}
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
			next.text.To, next.source.To = int32(len(text)), int32(at)
			origins.pieces = append(origins.pieces, next)
		}
	}
	if len(text) == 0 {
		return nil, Origins{start: t.Nodes[n].Source.To}
	}
	return text, origins
}
