package jsonld

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

func TestInScript(t *testing.T) {
	for text, want := range map[string]string{
		`add({"@context":"https://schema.org","@type":"Product","offers":{"@type":"Offer"}})`:      "Product",
		`add({ '@type' : 'Recipe', '@context' : 'http://schema.org/' })`:                           "Recipe",
		`push("{\"@context\":\"https:\\/\\/schema.org\",\"@graph\":[{\"@type\":[\"Event\"]}]}")`:   "Event",
		`a={"@type":"Offer"};b={"@context":"https://schema.org","@type":"Book"}`:                   "Book",
		`add({"@context":"https://www.w3.org/ns/activitystreams","@type":"Note"})`:                 "",
		`if (data["@context"] == "https://schema.org" && data["@type"] == "Product") track(data);`: "",
	} {
		var types []string
		for at, name := range InScript([]byte(text), new(scan.Census)) {
			if strings.HasPrefix(text[at:], "@context") {
				types = append(types, name)
			}
		}
		if got := strings.Join(types, " "); got != want {
			t.Errorf("%s gives %q", text, got)
		}
	}
}
