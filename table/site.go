package table

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// isSiteName reports whether a text is the name of the page's site or publisher, or its host.
func (f *filler) isSiteName(text string) bool {
	const longest = 80
	if len(text) > longest {
		return false
	}
	if f.siteNames == nil {
		f.siteNames = f.findSiteNames()
	}
	name := squeezed(text)
	return name != "" && slices.Contains(f.siteNames, name)
}

// squeezed makes "The Daily Post" the same as the "thedailypost" of a host's name.
func squeezed(text string) string { return strings.ReplaceAll(wording.Key(text), " ", "") }

func (f *filler) findSiteNames() []string {
	const maxItems = 64
	names := []string{f.doc.Outline.Get(item.PageMetaPrefix + "application-name").Text}
	isMicroformat := func(it *item.Item) bool { return it.Syntax == item.Microformats }
	items := slices.DeleteFunc(slices.Clone(f.doc.Items), isMicroformat)
	for _, it := range items[:min(len(items), maxItems)] {
		names = append(names, it.Get("site_name").Text, it.Get("publisher").Item.Whole().Get("name").Text)
		if it.HasType("https://schema.org/WebSite") {
			names = append(names, it.Get("name").Text)
		}
	}
	if address, err := url.Parse(f.address()); err == nil {
		host := strings.TrimPrefix(address.Hostname(), "www.")
		label, _, _ := strings.Cut(host, ".")
		names = append(names, host, label)
	}
	for i, name := range names {
		names[i] = squeezed(name)
	}
	return names
}

// address returns where the page is, or failing that where it says that it is.
func (f *filler) address() string {
	return cmp.Or(f.doc.Address, f.doc.Outline.Get(item.PageCanonical).Text)
}

// isInAddress reports whether the page's address has a code, and not as a part of a longer number.
func (f *filler) isInAddress(code string) bool {
	const shortest = 4 // a shorter one is there by chance too often
	before, after, found := strings.Cut(strings.ToLower(f.address()), strings.ToLower(code))
	if !found || len(code) < shortest || !strings.ContainsAny(code, digits) {
		return false
	}
	return strings.TrimRight(before, digits) == before && strings.TrimLeft(after, digits) == after
}

const digits = "0123456789"
