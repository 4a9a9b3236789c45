package microformats

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

var (
	attrAlt    = html.NewAttrKey("alt")
	attrPoster = html.NewAttrKey("poster")
	attrTitle  = html.NewAttrKey("title")
)

// plainValue returns the value of a member that is no item.
//
// https://microformats.org/wiki/microformats2-parsing#parse_an_element_for_properties
func (r *Reader) plainValue(s *scope, node html.NodeID, prefix prefix) item.Value {
	if prefix == asURL {
		if link, ok := r.link(node); ok {
			return r.urlValue(node, link)
		}
	}
	v := r.writtenValue(node, prefix)
	if v.Text == "" && r.tree.IsCut(node) {
		return r.placed(v, node)
	}
	if v.Text == "" && !s.isModern {
		v.Text = r.includedText(node, prefix)
	}
	if prefix == asURL && r.resolves(v.Text) {
		return r.urlValue(node, v.Text)
	}
	if prefix == asTime {
		v.Kind = item.Time
		if v.Visible {
			v.Kind = item.TimeText
		}
	}
	return r.placed(v, node)
}

// resolves reports whether text that is no link is taken as a URL. The standard takes any, which makes
// the page's own address of an empty element, and a URL on its site of an e-mail address or a code.
func (r *Reader) resolves(text string) bool {
	if !r.Tidy {
		return r.Strict || text != ""
	}
	return !strings.ContainsAny(text, html.Space) && (weburl.IsAbsolute(text) || strings.HasPrefix(text, "/"))
}

// placed gives a value the position and the language of its element.
func (r *Reader) placed(v item.Value, node html.NodeID) item.Value {
	v.Span = r.page.SpanOf(node)
	v.Lang = r.page.Language(node)
	return v
}

// urlValue returns a URL, or the text as it is written if that does not parse.
func (r *Reader) urlValue(node html.NodeID, written string) item.Value {
	v := r.placed(item.Value{Text: written}, node)
	r.page.SetURL(&v)
	return v
}

// writtenValue returns the text that an element gives by its parts, an attribute or its content, in that order.
func (r *Reader) writtenValue(node html.NodeID, prefix prefix) item.Value {
	if prefix == asContent {
		return r.textValue(node, prefix)
	}
	if parts := r.valueParts(node, prefix); len(parts) > 0 && !r.tree.IsCut(node) {
		return r.joinParts(parts, prefix)
	}
	return r.ownValue(node, prefix)
}

// ownValue is writtenValue without the value class pattern. An empty attribute counts as none.
func (r *Reader) ownValue(node html.NodeID, prefix prefix) item.Value {
	if text := r.attr(node, r.valueAttr(node, prefix)); text != "" {
		return item.Value{Text: text}
	}
	return r.textValue(node, prefix)
}

// valueAttr returns the attribute that may stand for an element's text.
func (r *Reader) valueAttr(node html.NodeID, prefix prefix) html.AttrKey {
	switch name := r.name(node); {
	case name == "abbr", name == "link" && prefix == asText:
		return attrTitle
	case name == "data", name == "input":
		return html.AttrValue
	case name == "meta":
		return html.AttrContent
	case prefix == asText && (name == "img" || name == "area"):
		return attrAlt
	case prefix == asTime && (name == "time" || name == "ins" || name == "del"):
		return html.AttrDatetime
	}
	return html.NoAttr
}

// link returns the URL that an element refers to, as it is written.
func (r *Reader) link(node html.NodeID) (url string, ok bool) {
	if r.Tidy && page.IsImage(&r.tree.Nodes[node]) {
		url = r.page.ImageSource(node)
		return url, url != ""
	}
	attrs := r.tree.Attrs(node)
	source := html.NoAttr
	switch r.name(node) {
	case "a", "area", "link":
		source = html.AttrHref
	case "img", "audio", "source", "iframe":
		source = html.AttrSrc
	case "video":
		source = html.AttrSrc
		if !attrs.Has(source) {
			source = attrPoster
		}
	case "object":
		source = html.AttrData
	}
	return r.page.Attr(attrs, source), attrs.Has(source)
}

// name returns the tag name of an HTML element, and "" for any other node.
func (r *Reader) name(node html.NodeID) string {
	if r.tree.Nodes[node].Kind != html.Element {
		return ""
	}
	return r.tree.Name(node)
}

func (r *Reader) attr(node html.NodeID, name html.AttrKey) string {
	return r.page.Attr(r.tree.Attrs(node), name)
}
