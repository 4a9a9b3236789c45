package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// listOf returns the cell of a list that was made from a source. It has no value if the list is empty.
func listOf(from source, texts []string) candidate {
	if len(texts) == 0 {
		return candidate{}
	}
	return from[0].with(texts)
}

func chooseList(_ *search, sources []source) candidate { return listOf(sources[0], sources[0].texts()) }

func chooseDistinct(_ *search, sources []source) candidate {
	return listOf(sources[0], distinct(sources[0].texts()))
}

// chooseLines makes a member of each line where a page gives the whole list as one value.
func chooseLines(_ *search, sources []source) candidate {
	texts := sources[0].texts()
	if len(texts) == 1 {
		texts = strings.Split(texts[0], "\n")
	}
	texts = slices.DeleteFunc(texts, saysNothing)
	for i, text := range texts {
		texts[i] = withSingleBrackets(oneLine(text))
	}
	return listOf(sources[0], texts)
}

// saysNothing reports whether a line is only punctuation, as the commas between a template's paragraphs are.
func saysNothing(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// withSingleBrackets mends "salt ((to taste))", which comes of a template putting
// brackets around a remark that its author had put in brackets already.
func withSingleBrackets(line string) string {
	before, remark, found := strings.Cut(line, "((")
	remark, doubled := strings.CutSuffix(remark, "))")
	if !found || !doubled || strings.ContainsAny(remark, "()") {
		return line
	}
	return before + "(" + remark + ")"
}

// quantityOf writes an item with a name and a value as an ingredient is written: "200 g barley".
func quantityOf(s *search, it *item.Item) ([]item.Value, bool) {
	amount := s.walker.Get(it, "value").Text
	name := s.walker.Get(it, "name").Text
	if amount == "" || name == "" {
		return nil, false
	}
	unit := s.walker.Get(it, "unitText").Text
	if unit == "" {
		unit = unitOfCode(s.walker.Get(it, "unitCode").Text)
	}
	return []item.Value{{Text: amount + " " + unit + " " + name, Span: it.Span}}, true
}

// unitOfCode spells out the codes of UN/CEFACT that kitchens use.
func unitOfCode(code string) string {
	units := map[string]string{
		"GRM": "g", "KGM": "kg", "MLT": "ml", "LTR": "l", "ONZ": "oz", "LBR": "lb",
		"G21": "cup", "G24": "tbsp", "G25": "tsp", "C62": " ", "H87": " ",
	}
	return cmp.Or(units[code], code)
}

// chooseKeywords splits a single value at its commas.
func chooseKeywords(_ *search, sources []source) candidate {
	texts := sources[0].texts()
	if len(texts) == 1 {
		texts = splitAtAny(texts[0], ",;、，")
	}
	return listOf(sources[0], distinct(texts))
}

// splitAtAny returns the parts of a text that say something.
func splitAtAny(text, separators string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if !saysNothing(part) {
			parts = append(parts, strings.TrimSpace(part))
		}
	}
	return parts
}

// crumbOf takes the name of a breadcrumb, which may be that of the item that it leads to.
func crumbOf(s *search, crumb *item.Item) ([]item.Value, bool) {
	target := s.walker.Get(crumb, "item")
	for _, name := range [...]item.Value{s.walker.Get(crumb, "name"), s.walker.Get(target.Item.Whole(), "name"), target} {
		if name.Text != "" {
			return []item.Value{name}, true
		}
	}
	return nil, true
}

// chooseCategories takes breadcrumbs without the home page and the page itself, or splits such as "Home > Lamps".
func chooseCategories(s *search, sources []source) candidate {
	for _, source := range sources {
		names := source.keep(func(c *candidate) bool { return !s.leadsOutOfTrail(c) }).texts()
		if len(source) == 1 && len(names) == 1 {
			names = splitCategory(names[0])
		}
		if len(names) > 0 && (slices.Contains(wordsForHome, wording.Key(names[0])) || s.page.IsSiteName(names[0])) {
			names = names[1:]
		}
		if last := len(names) - 1; last >= 0 && source[0].path.OnPage() && s.isOwnName(names[last]) {
			names = names[:last]
		}
		if len(names) > 0 {
			return listOf(source, distinct(names))
		}
	}
	return candidate{}
}

// wordsForHome start a trail whose first link is to a home page that is not the root, such as /de/.
var wordsForHome = []string{"home", "homepage", "home page", "startseite", "accueil", "inicio", "início", "главная"}

// splitCategory parts the levels of a category. One bare slash is more often in a name, such as "Audio/Video".
func splitCategory(text string) []string {
	if strings.Count(text, "/") > 1 && !strings.ContainsAny(text, ">»›") {
		return splitAtAny(text, "/")
	}
	return splitAtAny(strings.ReplaceAll(text, " / ", ">"), ">»›")
}

func (s *search) leadsOutOfTrail(c *candidate) bool {
	target := s.walker.Get(c.item, "item")
	url := cmp.Or(target.Text, s.walker.Get(c.item, "url").Text)
	if target.Kind == item.Nested {
		url = cmp.Or(s.walker.Get(target.Item, "url").Text, target.Item.ID, url)
	}
	isPageItself := s.page.IsPage(url) && s.page.IsInTitle(c.text())
	return isPageItself || subject.IsHomePage(url)
}

func (s *search) isOwnName(text string) bool {
	key := wording.Key(text)
	isName := func(it *item.Item) bool { return wording.Key(s.walker.Get(it, "name").Text) == key }
	isHeading := wording.Key(s.walker.Get(s.doc.Outline, item.PageHeading).Text) == key
	return isHeading || slices.ContainsFunc(s.subject.Own, isName) || slices.ContainsFunc(s.subject.Shared, isName)
}
