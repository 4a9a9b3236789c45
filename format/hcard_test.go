package format_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

func TestMicroformatsAreCardsAndEvents(t *testing.T) {
	const page = `<div class=vevent><b class=summary>Fair</b>
		<p class=dtstart><i class=value>2020-01-02</i> <i class=value>7pm</i> <i class=value>-05:00</i></p>
		<div class="location vcard"><b class=fn>Hall</b><p class=adr><i class=locality>Bath</i></div></div>
		<div class=h-card><b class=p-name><i class=p-given-name>Ann</i> <i class=p-family-name>Lee</i></b>
		<a class=u-email href=mailto:ann@h.example></a><i class=p-job-title>Cook</i><i class="p-org h-card">Pott</i>
		<i class=p-locality>York</i><i class=p-latitude>1.5</i><i class=p-longitude>2</i></div>`
	doc := pagetest.Extract(t, page, itemgraph.Options{Syntax: item.Microformats})
	for f, lines := range map[*format.Format][]string{
		format.VCard: {
			"FN:Hall", "ADR:;;;Bath;;;", "FN:Ann Lee", "N:Lee;Ann;;;", "EMAIL:ann@h.example", "TITLE:Cook", "ORG:Pott",
			"ADR:;;;York;;;", "GEO:geo:1.5,2",
		},
		format.ICal: {"SUMMARY:Fair", "DTSTART;VALUE=DATE-TIME:20200103T000000Z", `LOCATION:Hall\, Bath`},
	} {
		got := pagetest.Write(t, f, doc)
		for _, line := range lines {
			if !strings.Contains(got, "\r\n"+line+"\r\n") {
				t.Errorf("no %s in\n%s", line, got)
			}
		}
	}
}
