package crawl

import (
	"context"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/pipeline"
)

// linksOf returns the absolute URLs that a page lets a crawler of these names go on to, in page order.
func linksOf(ctx context.Context, source *pipeline.Source, names []string) (links []string, _ error) {
	run, err := pipeline.Inspect(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	defer run.Release()
	p := &run.Page
	for id, node := range p.Tree.Tagged(html.A, html.Area, html.Link, html.Frame, html.Meta) {
		attrs := p.Tree.Attrs(id)
		attr := func(key html.AttrKey) string { return string(p.Tree.Value(attrs, key)) }
		if node.Tag == html.Meta && isFor(attr(html.AttrName), names) && forbidsFollowing(attr(html.AttrContent)) {
			return nil, nil
		}
		if target := targetOf(node.Tag, attr); target != "" && target[0] != '#' {
			if link, _, ok := p.Resolve(target); ok {
				links = append(links, link)
			}
		}
		if err := p.Err(); err != nil {
			return nil, err
		}
	}
	return links, nil
}

// targetOf returns the URL that an element leads a reader to, as it is written, or "".
func targetOf(tag html.Tag, attr func(html.AttrKey) string) string {
	switch tag {
	case html.Frame:
		return attr(html.AttrSrc)
	case html.Meta:
		if strings.EqualFold(attr(html.AttrHTTPEquiv), "refresh") {
			return refreshTarget(attr(html.AttrContent))
		}
		return ""
	}
	rel := words(attr(html.AttrRel))
	isPaging := slices.Contains(rel, "next") || slices.Contains(rel, "prev")
	if slices.Contains(rel, "nofollow") || tag == html.Link && !isPaging {
		return ""
	}
	return attr(html.AttrHref)
}

// refreshTarget returns the URL in a value such as "0; url='/en/'".
func refreshTarget(content string) string {
	target := strings.TrimLeft(strings.TrimLeft(content, " 0123456789."), " ;,")
	if key, value, found := strings.Cut(target, "="); found && strings.EqualFold(strings.TrimSpace(key), "url") {
		target = value
	}
	return strings.Trim(target, ` '"`)
}

// isFor reports whether the name of a meta tag, or of a part of X-Robots-Tag, addresses a crawler of these names.
func isFor(addressee string, names []string) bool {
	is := func(name string) bool { return strings.EqualFold(strings.TrimSpace(addressee), name) }
	return is("robots") || slices.ContainsFunc(names, is)
}

func forbidsFollowing(directives string) bool {
	for directive := range strings.SplitSeq(directives, ",") {
		// "none" stands alone: it is also a value, as in "max-image-preview: none".
		if slices.Contains(words(directive), "nofollow") || strings.EqualFold(strings.TrimSpace(directive), "none") {
			return true
		}
	}
	return false
}

// headersForbidFollowing reads X-Robots-Tag, whose directives may follow a crawler's name and a colon.
func headersForbidFollowing(values, names []string) bool {
	return slices.ContainsFunc(values, func(value string) bool {
		addressee, directives, found := strings.Cut(value, ":")
		isDirective := strings.Contains(addressee, ",") || strings.HasPrefix(addressee, "max-") ||
			addressee == "unavailable_after"
		if !found || isDirective {
			return forbidsFollowing(value)
		}
		return isFor(addressee, names) && forbidsFollowing(directives)
	})
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r <= ' ' || r == ',' || r == ';' })
}
