package table

import (
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// Sites adapt a title for search engines and social cards. They add their own name or a section's, and reword it.

// chooseLabel takes the first source's text without the site's name.
func chooseLabel(s *search, sources []source) candidate {
	first := sources[0][0]
	return first.with(s.page.WithoutSiteName(first.text()))
}

// chooseTitle is [chooseLabel], but takes the page's heading where that is plainly the title as readers see it:
// the first source only adds something to it after a separator, or rewords it while another source agrees with it.
func chooseTitle(s *search, sources []source) candidate {
	first := chooseLabel(s, sources)
	if !s.subject.IsMain {
		return first
	}
	for _, v := range s.walker.Property(s.doc.Outline, item.PageHeading) {
		heading := oneLine(v.Text)
		switch {
		case heading == first.text():
			return first
		case s.page.IsSiteName(heading):
		case subject.Extends(first.text(), heading) && len(heading) > len(first.text())/2:
			return first.with(heading)
		case len(sources) > 1 && resembles(first.text(), heading):
			if second := chooseLabel(s, sources[1:]); second.text() == heading {
				return second
			}
		}
	}
	return first
}

func resembles(a, b string) bool { return wording.Of(a).Likeness(wording.Of(b)) >= 1.0/3 }
