package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// Sites adapt a title for search engines and social cards. They add their own name or a section's, and reword it.

// chooseLabel takes the first source's text without the site's name.
func chooseLabel(f *filler, sources []source) bid {
	return bid{cell: f.withoutSiteName(sources[0][0].cell.(string))}
}

// chooseTitle is [chooseLabel], but takes the page's heading where that is plainly the title as readers see it:
// the same item has it too, or the first source only adds something after a separator, or
// rewords it while the second agrees with it.
func chooseTitle(f *filler, sources []source) bid {
	first := f.withoutSiteName(sources[0][0].cell.(string))
	second := ""
	if len(sources) > 1 {
		second = f.withoutSiteName(sources[1][0].cell.(string))
	}
	const resembling = 1.0 / 3
	for _, v := range f.doc.Outline.Values(item.PageHeading) {
		heading := oneLine(v.Text)
		switch {
		case heading == first:
			return bid{cell: first}
		case f.isSiteName(heading):
		case isAlsoItsName(heading, sources), isStartOf(heading, first) && len(heading) > len(first)/2:
			return bid{cell: heading}
		case heading == second && wording.Of(first).Likeness(wording.Of(heading)) >= resembling:
			return bid{cell: heading}
		}
	}
	return bid{cell: first}
}

func isAlsoItsName(heading string, sources []source) bool {
	owner := sources[0][0].owner()
	return owner.Get("headline").Text != "" && owner.Get("name").Text == heading
}

// separators stand between a title and what a site adds to it.
var separators = []string{" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", "｜"}

func isStartOf(heading, title string) bool {
	return slices.ContainsFunc(separators, func(separator string) bool {
		return strings.HasPrefix(title, heading+separator)
	})
}

func (f *filler) withoutSiteName(title string) string {
	for _, separator := range separators {
		if at := strings.LastIndex(title, separator); at > 0 && f.isSiteName(title[at+len(separator):]) {
			title = title[:at]
		}
		if site, rest, _ := strings.Cut(title, separator); rest != "" && f.isSiteName(site) {
			title = rest
		}
	}
	return title
}
