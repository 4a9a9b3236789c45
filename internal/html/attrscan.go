package html

// An attrScanner reads the attributes of a tag, repeats included.
//
// https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state
type attrScanner struct {
	src   []byte
	pos   int
	name  []byte // as written
	value Range
}

// scanAttrs starts at the attributes of a whole start tag.
func scanAttrs(src []byte, tag Range) attrScanner {
	src = src[:tag.To]
	return attrScanner{src: src, pos: tagNameEnd(src, int(tag.From))}
}

// next reads one attribute. When it reports false, pos is at the closing ">" or the end of src.
func (s *attrScanner) next() bool {
	src, at := s.src, s.pos
	for at < len(src) && (IsSpace(src[at]) || src[at] == '/') {
		at++
	}
	if at == len(src) || src[at] == '>' {
		s.pos = at
		return false
	}
	from := at
	for at++; at < len(src) && chars[src[at]]&attrNameStop == 0; {
		at++
	}
	s.name, s.value = src[from:at], Range{}
	if at = skipSpace(src, at); at < len(src) && src[at] == '=' {
		from = skipSpace(src, at+1)
		if at = from; at < len(src) && (src[at] == '"' || src[at] == '\'') {
			at = indexFrom(src, from+1, src[from])
			s.value = Range{int32(from + 1), int32(at)}
			at = min(at+1, len(src))
		} else {
			for at < len(src) && chars[src[at]]&valueStop == 0 {
				at++
			}
			s.value = Range{int32(from), int32(at)}
		}
	}
	s.pos = at
	return true
}

// An Attribute is a decoded attribute.
type Attribute struct{ Name, Value string }

// Attributes returns all the attributes of an element in source order. It is
// slow beside [Tree.Attrs], which knows only the names that have a constant.
func (t *Tree) Attributes(n NodeID) []Attribute {
	return t.attributes(append([]Range{t.Nodes[n].Source}, t.mergedTags(&t.Nodes[n])...)...)
}

func (t *Tree) attributes(startTags ...Range) (all []Attribute) {
	seen := map[string]bool{}
	for _, tag := range startTags {
		for s := scanAttrs(t.Source, tag); s.next(); {
			if name := string(appendName(nil, s.name)); !seen[name] {
				seen[name] = true
				all = append(all, Attribute{name, string(t.appendValue(nil, s.value))})
			}
		}
	}
	return all
}

func (t *Tree) appendValue(dst []byte, value Range) []byte {
	return appendDecoded(dst, t.Source[value.From:value.To], withReferences, true)
}

// mergedTags returns the later start tags that gave their attributes to an element.
func (t *Tree) mergedTags(n *Node) []Range {
	switch {
	case n.Is(HTML):
		return t.merged[0]
	case n.Is(Body):
		return t.merged[1]
	}
	return nil
}
