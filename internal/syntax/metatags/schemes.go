package metatags

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A scheme is a family of tags. Its namespace is also the type of its item.
type scheme struct {
	namespace  string
	structured []string // names that take parts, as in og:image:width
}

var (
	openGraph  = &scheme{item.OpenGraph, []string{"image", "video", "audio"}}
	twitter    = &scheme{item.TwitterCard, []string{"image", "player"}}
	dublinCore = &scheme{namespace: item.DublinCore}
)

// openGraphTypes are the prefixes of the properties of Open Graph's object types.
//
// https://ogp.me/#types
var openGraphTypes = []string{"article:", "book:", "business:", "fb:", "music:", "place:", "product:", "profile:", "video:"}

// classify returns the scheme that a tag's name belongs to, if any, and the name within it.
func classify(written []byte) (*scheme, string) {
	after := func(prefix string) (string, bool) {
		if len(written) == len(prefix) || !scan.HasPrefixFold(written, prefix) {
			return "", false
		}
		return string(written[len(prefix):]), true
	}
	if name, ok := after("og:"); ok {
		return openGraph, strings.ToLower(name)
	}
	if name, ok := after("twitter:"); ok {
		return twitter, strings.ToLower(name)
	}
	for _, prefix := range []string{"dc.", "dcterms.", "dc:", "dcterms:"} {
		if name, ok := after(prefix); ok {
			return dublinCore, dublinCoreName(name)
		}
	}
	for _, prefix := range openGraphTypes {
		if name, ok := after(prefix); ok {
			return openGraph, "http://ogp.me/ns/" + strings.TrimSuffix(prefix, ":") + "#" + strings.ToLower(name)
		}
	}
	return nil, ""
}

// dublinCoreName gives the term for the older forms too: DC.Title is title, and DC.Date.Issued is issued.
func dublinCoreName(name string) string {
	if refinement := name[strings.LastIndexByte(name, '.')+1:]; refinement != "" {
		name = refinement
	}
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return string(append([]byte{scan.Lower(name[0])}, name[1:]...))
}

// split parts a structured name such as "image:width". Any other name is all root.
func (s *scheme) split(name string) (root, part string) {
	root, part, _ = strings.Cut(name, ":")
	switch {
	case !slices.Contains(s.structured, root):
		return name, ""
	case part == "src":
		return root, "url"
	}
	return root, part
}

func (s *scheme) isURL(name string) bool {
	root, part := s.split(name)
	return name == "url" && s != dublinCore || slices.Contains(s.structured, root) && (part == "" || part == "url" || part == "secure_url" || part == "stream")
}

// qualify writes in full a name that has a colon, which would otherwise pass for a URL.
func qualify(namespace, name string) string {
	if strings.Contains(name, ":") && !strings.HasPrefix(name, "http://ogp.me/") {
		return namespace + name
	}
	return name
}
