package page

import (
	"path"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// The tidy reading's rule for images, which scripts often load late.

var (
	attrDataSrc = html.NewAttrKey("data-src")
	attrSrcset  = html.NewAttrKey("srcset")
)

// IsImage reports whether [Page.ImageSource] applies to an element.
func IsImage(n *html.Node) bool { return n.Is(html.Img) || n.Is(html.Source) || n.Is(html.Picture) }

// HoldsImages reports whether a reading takes an element's images in place of each other, and so wants them all.
func (r Reading) HoldsImages(n *html.Node) bool { return r.Tidy && n.Is(html.Picture) }

// ImageSource returns the best URL that an img, source or picture element offers, or "".
func (p *Page) ImageSource(n html.NodeID) string {
	if url := p.ownImageSource(n); url != "" {
		return url
	}
	picture := n
	if !p.Tree.Nodes[n].Is(html.Picture) {
		picture = p.Tree.Nodes[n].Parent
	}
	if url := p.pictureSource(picture); url != "" {
		return url
	}
	// With nothing better, what looked like a placeholder may be the image.
	return weburl.Trim(p.Attr(p.Tree.Attrs(n), html.AttrSrc))
}

func (p *Page) pictureSource(picture html.NodeID) string {
	const nodeCost = 32
	node := &p.Tree.Nodes[picture]
	if !node.Is(html.Picture) || !p.Work(nodeCost*int(node.End-picture)) {
		return ""
	}
	for _, tag := range []html.Tag{html.Img, html.Source} {
		for id, inner := range p.Tree.Elements(picture) {
			if !inner.Is(tag) {
				continue
			}
			if url := p.ownImageSource(id); url != "" {
				return url
			}
		}
	}
	return ""
}

func (p *Page) ownImageSource(n html.NodeID) string {
	attrs := p.Tree.Attrs(n)
	for _, name := range []html.AttrKey{html.AttrSrc, attrDataSrc, attrSrcset} {
		url := p.Attr(attrs, name)
		if name == attrSrcset {
			url = largestCandidate(url)
		}
		if !isPlaceholder(weburl.Trim(url)) {
			return url
		}
	}
	return ""
}

func isPlaceholder(url string) bool {
	if url == "" || url == "#" || url == "about:blank" || strings.HasPrefix(url, "data:") {
		return true
	}
	url, _, _ = strings.Cut(url, "?")
	file := strings.ToLower(path.Base(url))
	switch strings.TrimSuffix(file, path.Ext(file)) {
	case "1x1", "blank", "clear", "empty", "loader", "loading", "pixel", "spacer", "spinner", "transparent":
		return true
	}
	return strings.Contains(file, "placeholder") || strings.HasPrefix(file, "lazy")
}

// largestCandidate returns the URL with the greatest width or density in a srcset.
func largestCandidate(srcset string) (best string) {
	largest := -1.0
	for {
		srcset = strings.TrimLeft(srcset, html.Space+",")
		if srcset == "" {
			return best
		}
		url, size, rest := cutCandidate(srcset)
		if size > largest {
			best = url
			largest = size
		}
		srcset = rest
	}
}

// https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
func cutCandidate(srcset string) (url string, size float64, rest string) {
	url = srcset
	if end := strings.IndexAny(srcset, html.Space); end >= 0 {
		url = srcset[:end]
	}
	rest = srcset[len(url):]
	descriptor := ""
	if !strings.HasSuffix(url, ",") {
		descriptor, rest, _ = strings.Cut(rest, ",")
	}
	size, err := strconv.ParseFloat(strings.Trim(descriptor, html.Space+"wx"), 64)
	if err != nil {
		size = 1
	}
	return strings.TrimRight(url, ","), size, rest
}
