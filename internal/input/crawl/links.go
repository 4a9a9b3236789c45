package crawl

import (
	"context"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/text/robotstag"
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
		if node.Tag == html.Meta && robotstag.NoFollow.InMeta(attr(html.AttrName), attr(html.AttrContent), names) {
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
	isResource := tag == html.Link && !isPaging // such as a style sheet
	if isResource || slices.Contains(rel, "nofollow") {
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

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r <= ' ' || r == ',' || r == ';' })
}
