package from

import (
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
)

// A survey is what must be known of all the lists before the first page.
type survey struct {
	input.Columns
	repeats map[uint64]int // by the hash of a URL that several lines have, how many
}

// surveyOrigins reads the header of each list, and looks through those that can be read twice.
func (l *Lists) surveyOrigins(ctx context.Context) {
	var urls []uint64
	for _, o := range l.origins {
		if o.kind != listOrigin {
			l.survey.Date = l.survey.Date || o.kind != unreadable || fetch.IsHTTP(o.name)
			continue
		}
		o.doc.list = list.Open(o.doc.text, o.name)
		for _, name := range o.doc.list.Columns {
			if !slices.Contains(l.survey.List, name) {
				l.survey.List = append(l.survey.List, name)
			}
		}
		if o.doc.stored == nil {
			l.survey.Date = true
		} else {
			urls = l.surveyRows(ctx, o.doc, urls)
		}
	}
	slices.Sort(urls)
	l.survey.repeats = map[uint64]int{}
	for i := 1; i < len(urls); i++ {
		if urls[i] == urls[i-1] {
			l.survey.repeats[urls[i]] = max(l.survey.repeats[urls[i]], 1) + 1
		}
	}
}

// surveyRows notes whether any row's pages have dates, and appends the hash of each URL.
func (l *Lists) surveyRows(ctx context.Context, d *document, urls []uint64) []uint64 {
	locator := list.Locator{List: d.name, Prefix: l.Prefix}
	files := l.inputsWith(l.Client)
	for row := range list.Rows(d.reread(), d.name) {
		if row.Length > 0 || ctx.Err() != nil {
			l.survey.Date = true
			break // an index names no URL to fetch, and may be long
		}
		if row.Path == "" && row.URL == "" {
			continue
		}
		place, err := locator.Locate(row)
		if err != nil {
			continue
		}
		l.survey.Date = l.survey.Date || files.MayHaveDates(ctx, place.Name)
		if fetch.IsHTTP(place.Name) {
			urls = append(urls, hashOf(place))
		}
	}
	return urls
}

// hashOf is the same for two places that lead to the same request.
func hashOf(place list.Place) uint64 { return xxh3.HashString(requestOf(place)) }
