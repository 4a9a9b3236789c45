package lint

import (
	_ "embed"
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	el "github.com/itemgraph/itemgraph/lint/internal/element"
)

// The HTML report's frame, totals and lists of pages. It has no script, so that it opens from a mail or a CI's store.

//go:embed audit.css
var auditStyle string

const auditHead = `
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex"><meta name="referrer" content="no-referrer"><link rel="icon" href="data:,">
`

// A section is a part of the report, with an entry in its table of contents.
type section struct {
	id, title string
	body      []el.Node // or nil, if there is nothing to say
}

func (a *audit) close(w *Writer) {
	t := &w.totals
	faults := a.faultsByTier()
	sections := []section{
		{"rich-results", "Rich results", a.features(t)},
		{"changes", "Since the baseline", a.changes(t, faults[lossTier])},
		{"costly", "What costs rich results", faultCards(faults[costlyTier])},
		{"errors", "Errors in the markup", faultCards(faults[errorTier])},
		{"warnings", "Warnings", faultCards(faults[warningTier])},
		{"recommended", "Recommended", faultLines(recommendedNote, faults[recommendedTier])},
		{"retired", "Retired", faultLines(retiredNote, faults[retiredTier])},
		{"not-checked", "Not checked", a.unreadPages()},
	}
	contents, main := el.New("nav"), el.New("main")
	for _, s := range sections {
		if s.body != nil {
			el.Add(contents, link("#"+s.id, s.title))
			el.Add(main, el.Add(el.Set(el.New("section", el.Of("h2", s.title)), "id", s.id), s.body...))
		}
	}
	const heading = "Structured data audit"
	site := strings.TrimSuffix(withoutScheme(a.site), "/")
	title := heading
	if site != "" {
		title += ": " + site
	} else {
		site = "Pages from several places"
	}
	header := el.New("header", el.Of("p.kicker", heading), el.Of("h1", site), el.Of("p.faint", w.byline()))
	if w.Caveat != "" {
		el.Add(header, el.Of("p.caveat", sentence(capitalized(w.Caveat))))
	}
	el.Add(header, tiles(t), contents)
	const footer = "Markup that qualifies is no promise: search engines also judge a page's content. " +
		"No scripts were run."
	w.buffer.WriteString(sniff.LintAuditStart + auditHead + "<style>\n" + auditStyle + "</style>\n")
	for _, n := range []el.Node{el.Of("title", title), el.New("body", header, main, el.Of("footer", footer))} {
		_ = html.Render(&w.buffer, n) // a buffer cannot fail
	}
	w.buffer.WriteString("</html>\n")
}

func withoutScheme(url string) string {
	if _, rest, isURL := strings.Cut(url, "://"); isURL {
		return rest
	}
	return url
}

func link(url, text string) el.Node { return el.Set(el.Of("a", text), "href", url) }

func (w *Writer) byline() string {
	line := counted(w.totals.pages, "page") + " checked by itemgraph"
	if !w.Date.IsZero() {
		line += w.Date.Format(" on 2 January 2006")
	}
	return line
}

func tiles(t *totals) el.Node {
	tile := func(class string, pages int, label string) el.Node {
		if pages == 0 {
			class = "none"
		}
		return el.New("li."+class, el.Of("b", grouped(pages)), el.Text(" "+label))
	}
	labels := t.labels()
	return el.New("ul.tiles",
		tile("failing", t.byWorst[Error], labels[Error]),
		tile("warned", t.byWorst[Warning], labels[Warning]),
		tile("valid", t.byWorst[Off], labels[Off]),
		tile("unread", t.unread, "not checked"),
	)
}

var gradeNames = [...]string{valid: "valid", warned: "warned", failing: "failing", retired: "retired"}

func (a *audit) features(t *totals) []el.Node {
	features := t.rankedFeatures()
	switch {
	case !t.hasProfile:
		return []el.Node{el.Of("p.faint", "Run with --profile google to see which rich results the pages qualify for.")}
	case len(features) == 0:
		return []el.Node{el.Of("p", "No page has markup for a rich result.")}
	}
	head := el.New("tr", el.Of("th", "Feature"), el.New("td.bar"))
	for g := range retired {
		el.Add(head, el.Of("th.count", capitalized(gradeNames[g])))
	}
	rows, lists := el.New("tbody"), el.New("div")
	for _, f := range features {
		el.Add(rows, featureRow(f, features[0].shown()))
		if f.condition != "" {
			el.Add(rows, el.New("tr.condition", el.Set(el.Of("td", capitalized(f.conditionNote())), "colspan", "5")))
		}
		for _, g := range []grade{failing, warned, valid, retired} {
			if pages := a.graded[gradedAs{f.title, g}]; len(pages) > 0 {
				el.Add(lists, foldedPages(gradeNames[g], f.title+": "+gradeNames[g], pages))
			}
		}
	}
	if t.bare > 0 {
		el.Add(rows, noteRow(el.Of("th.faint", "No markup for any of these"), counted(t.bare, "page")))
		el.Add(lists, foldedPages("none", "No markup for rich results", a.bare))
	}
	const key = "Pages, by feature. Valid and warned ones qualify. Warned ones lack something that is recommended, " +
		"have an item that fails, or qualify on a condition."
	return []el.Node{
		el.Of("p.faint", key),
		el.New("table", el.New("thead", head), rows),
		el.New("details.more.screen", el.Of("summary", "Which pages"), lists),
	}
}

// featureRow has a bar whose whole width stands for the most pages that any feature has.
func featureRow(f *featureTotal, most int) el.Node {
	name := el.New("th", link(f.source, f.title))
	if f.shown() == 0 {
		return noteRow(name, "retired, on "+counted(f.pages[retired], "page"))
	}
	bar := el.New("div")
	row := el.New("tr", name, el.New("td.bar", bar))
	for g := range retired {
		if f.pages[g] == 0 {
			el.Add(row, el.Of("td.count.none", "0"))
			continue
		}
		el.Add(row, el.Of("td.count."+gradeNames[g], grouped(f.pages[g])))
		width := fmt.Sprintf("width:%.1f%%", 100*float64(f.pages[g])/float64(most))
		el.Add(bar, el.Set(el.New("i."+gradeNames[g]), "style", width))
	}
	return row
}

func noteRow(name el.Node, note string) el.Node {
	return el.New("tr", name, el.New("td.bar"), el.Set(el.Of("td.count.faint", note), "colspan", "3"))
}

func (a *audit) unreadPages() (nodes []el.Node) {
	for _, reason := range longestFirst(a.unread) {
		nodes = append(nodes, card("unread", capitalized(reason), a.unread[reason]))
	}
	return foldTail(nodes, "reason")
}

// foldTail leaves the first of some cards in view.
func foldTail(cards []el.Node, noun string) []el.Node {
	const inView, fewestFolded = 12, 3
	if len(cards) < inView+fewestFolded {
		return cards
	}
	tail := el.New("details.more.tail", el.Of("summary", counted(len(cards)-inView, "more "+noun)))
	return append(cards[:inView:inView], el.Add(tail, cards[inView:]...))
}

// card shows something that is so of some pages, with the first few of them.
func card(class, title string, pages []occurrence, details ...el.Node) el.Node {
	const inView = 3
	body := el.Add(el.New("div", el.Of("h3", title)), details...)
	el.Add(body, pageList(pages[:min(len(pages), inView)]))
	if rest := len(pages) - inView; rest > 0 {
		el.Add(body, el.New("details.rest", el.Of("summary", counted(rest, "more page")), pageList(pages[inView:])))
	}
	return el.New("article."+class, badge(len(pages)), body)
}

// foldedPages is a card of one line.
func foldedPages(class, title string, pages []occurrence, details ...el.Node) el.Node {
	summary := el.New("summary", badge(len(pages)), el.Of("span", title))
	return el.New("details.line."+class, summary, el.Add(el.New("div", details...), pageList(pages)))
}

func badge(pages int) el.Node {
	number, noun, _ := strings.Cut(counted(pages, "page"), " ")
	return el.New("span.badge", el.Of("b", number), el.Text(" "+noun))
}

// pageList gives the first pages an element each, and all the others one, which keeps a large site's report quick.
func pageList(pages []occurrence) el.Node {
	const maxLinked = 100
	list := el.New("ul.pages")
	var others []string
	for i, o := range pages {
		place := ""
		if o.span.Line > 0 && o.span != wholePage {
			place = " line " + o.span.String()
		}
		switch {
		case i >= maxLinked:
			others = append(others, o.page+place)
		case weburl.IsHTTP(o.page):
			el.Add(list, el.New("li", link(o.page, o.page), el.Of("span.faint", place)))
		default:
			el.Add(list, el.New("li", el.Text(o.page), el.Of("span.faint", place)))
		}
	}
	if others != nil {
		el.Add(list, el.New("li.others", el.Lines(others)))
	}
	return list
}
