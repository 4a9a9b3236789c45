package microdata

import (
	"path"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// The tidy reading's rule for images, which scripts often load late.

func isImage(n *html.Node) bool { return n.Is(html.Img) || n.Is(html.Source) || n.Is(html.Picture) }

// imageSource returns the best URL that an img, source or picture element offers, or "".
func (r *Reader) imageSource(n html.NodeID) string {
	if url := r.ownImageSource(n); url != "" {
		return url
	}
	nodes, picture := r.tree.Nodes, n
	if !nodes[n].Is(html.Picture) {
		picture = nodes[n].Parent
	}
	const nodeCost = 32
	if nodes[picture].Is(html.Picture) && r.page.Work(nodeCost*int(nodes[picture].End-picture)) {
		for _, tag := range []html.Tag{html.Img, html.Source} {
			for id, node := range r.tree.Elements(picture) {
				if !node.Is(tag) {
					continue
				}
				if url := r.ownImageSource(id); url != "" {
					return url
				}
			}
		}
	}
	// With nothing better, what looked like a placeholder may be the image.
	return weburl.Trim(r.attr(r.tree.Attrs(n), html.AttrSrc))
}

func (r *Reader) ownImageSource(n html.NodeID) string {
	attrs := r.tree.Attrs(n)
	for _, name := range []html.AttrKey{html.AttrSrc, html.AttrDataSrc, html.AttrSrcset} {
		url := r.attr(attrs, name)
		if name == html.AttrSrcset {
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
//
// https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
func largestCandidate(srcset string) (best string) {
	largest := -1.0
	for {
		if srcset = strings.TrimLeft(srcset, html.Space+","); srcset == "" {
			return best
		}
		url, descriptor := srcset, ""
		if end := strings.IndexAny(srcset, html.Space); end >= 0 {
			url = srcset[:end]
		}
		if srcset = srcset[len(url):]; !strings.HasSuffix(url, ",") {
			descriptor, srcset, _ = strings.Cut(srcset, ",")
		}
		size, err := strconv.ParseFloat(strings.Trim(descriptor, html.Space+"wx"), 64)
		if err != nil {
			size = 1
		}
		if size > largest {
			best, largest = strings.TrimRight(url, ","), size
		}
	}
}
