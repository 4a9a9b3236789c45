package schemaorg_test

import (
	"regexp"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The generated terms must say what schema.org's release file says.
func TestTermsMatchRelease(t *testing.T) {
	release := string(fixture.Read(t, "suites/schemas/schemaorg-all-https.nt.gz"))
	statement := regexp.MustCompile(`(?m)^<https://schema\.org/(\w+)> <[^>]*[/#](\w+)> <https://schema\.org/(\w+)>`)
	statements := statement.FindAllStringSubmatch(release, -1)
	if len(statements) < 5000 {
		t.Fatalf("only %d statements", len(statements))
	}
	for _, match := range statements {
		subject, object := schemaorg.Lookup(match[1]), schemaorg.Lookup(match[3])
		holds := subject != nil
		switch match[2] {
		case "subClassOf", "subPropertyOf":
			holds = subject.IsA(object)
		case "type":
			holds = subject.IsA(object) || schemaorg.Find(match[1], schemaorg.Member).IsA(object)
		case "domainIncludes":
			holds = holds && object.IsAny(subject.Domains)
		case "rangeIncludes":
			holds = holds && object.IsAny(subject.Ranges)
		}
		if !holds {
			t.Errorf("the terms lack %s", match[0])
		}
	}
}
