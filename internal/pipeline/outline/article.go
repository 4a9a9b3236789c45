package outline

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// ArticleNeeds are those of the part of the outline that article elements give.
var ArticleNeeds = page.Needs{
	Words:   []string{"<article", "<time", "<h2", "<h3"},
	Content: func(open html.Open, _ page.Reading) bool { return open.Is(html.Article) || open.Is(html.Time) },
}

// An article is what one article element has, outside those nested in it.
type article struct {
	element        html.NodeID
	heading        html.NodeID // its first h1
	link           html.NodeID // the first link that is in a heading or around one
	times, authors []html.NodeID
}

// addArticles adds the page's own article, and the others that are teasers.
func (r *Reader) addArticles() {
	articles := r.findArticles()
	own := r.ownArticle(articles)
	for i := range articles {
		if a := &articles[i]; a != own && a.link != html.Root {
			r.addURL(item.PageTeasers, a.link)
		}
	}
	if own == nil {
		return
	}
	r.add(item.PageArticle, own.element, "article")
	for _, id := range own.times {
		r.addTime(item.PageTime, id)
	}
	for _, id := range own.authors {
		r.add(item.PageAuthor, id, r.page.TextContent(id))
	}
}

func (r *Reader) addTime(name string, id html.NodeID) {
	text := r.page.Attr(r.page.Tree.Attrs(id), html.AttrDatetime)
	if text == "" {
		text = r.page.TextContent(id)
	}
	r.add(name, id, text)
}

// addDateline adds the first time that stands under an h1, outside the page's margins and any article or list.
// That is where a page with no article element of its own gives its date.
func (r *Reader) addDateline() {
	tags := []html.Tag{html.Time, html.H1, html.H2, html.H3, html.Article, html.Aside, html.Nav, html.Footer, html.Li}
	skippedEnd := html.Root
	isUnderHeading := false
	for id, node := range r.page.Tree.Tagged(tags...) {
		switch {
		case id < skippedEnd:
		case node.Tag == html.H1 || node.Tag == html.H2 || node.Tag == html.H3:
			isUnderHeading = node.Tag == html.H1
		case node.Tag != html.Time:
			skippedEnd = node.End
		case isUnderHeading:
			r.addTime(item.PageDateline, id)
			return
		}
	}
}

// findArticles passes over those in the page's margins.
func (r *Reader) findArticles() (articles []article) {
	marginEnd := html.Root
	for id, node := range r.page.Tree.Tagged(html.Article, html.Aside, html.Nav, html.Footer) {
		switch {
		case id < marginEnd:
		case node.Tag == html.Article:
			articles = append(articles, r.readArticle(id))
		default:
			marginEnd = node.End
		}
	}
	return articles
}

func (r *Reader) readArticle(element html.NodeID) article {
	const most = 8 // times and authors; any more are those of comments or of other pages
	tree := &r.page.Tree
	a := article{element: element}
	var link, heading html.NodeID // the latest of each
	for id := element + 1; id < tree.Nodes[element].End; id = tree.Next(id) {
		node := &tree.Nodes[id]
		if node.Kind != html.Element {
			continue
		}
		switch node.Tag {
		case html.Article, html.Aside, html.Nav:
			id = node.End - 1
		case html.H1, html.H2, html.H3, html.H4:
			heading = id
			if node.Tag == html.H1 && a.heading == html.Root {
				a.heading = id
			}
		case html.Time:
			if len(a.times) < most {
				a.times = append(a.times, id)
			}
		case html.A:
			link = id
			if len(a.authors) < most && hasRelation(tree.Value(tree.Attrs(id), html.AttrRel), "author") {
				a.authors = append(a.authors, id)
			}
		}
		outer, inner := min(link, heading), max(link, heading)
		if a.link == html.Root && outer != html.Root && inner < tree.Nodes[outer].End {
			a.link = link
		}
	}
	return a
}

// ownArticle returns the article that has the page's heading, or else the only one that is no teaser or comment.
func (r *Reader) ownArticle(articles []article) *article {
	var headed []*article
	for i := range articles {
		if articles[i].heading != html.Root {
			headed = append(headed, &articles[i])
		}
	}
	if len(headed) == 1 {
		return headed[0]
	}
	if at := slices.IndexFunc(headed[:min(len(headed), maxHeadings)], r.isInTitle); at >= 0 {
		return headed[at]
	}
	if len(articles) != 1 || articles[0].link != html.Root {
		return nil
	}
	nodes := r.page.Tree.Nodes
	if isInList := nodes[nodes[articles[0].element].Parent].Is(html.Li); isInList {
		return nil
	}
	return &articles[0]
}

func (r *Reader) isInTitle(a *article) bool {
	heading := wording.Key(r.page.TextContent(a.heading))
	return heading != "" && strings.Contains(wording.Key(r.title), heading)
}

// hasRelation reports whether the value of a rel attribute has a word.
func hasRelation(rel []byte, word string) bool {
	for token := range page.Tokens(rel) {
		if scan.EqualFold(token, word) {
			return true
		}
	}
	return false
}
