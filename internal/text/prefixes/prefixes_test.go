package prefixes

import (
	"maps"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestEveryPrefixIsFound(t *testing.T) {
	for _, set := range []Set{RDFa, SchemaContext} {
		for prefix, namespace := range set.All() {
			if got := set.Namespace(prefix); got != namespace {
				t.Errorf("%s is %q in set %d, want %q", prefix, got, set, namespace)
			}
			if For(namespace) == "" {
				t.Errorf("%s has no customary prefix", namespace)
			}
		}
	}
}

func TestSetsStayApart(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{RDFa.Namespace("dc"), "http://purl.org/dc/terms/"},
		{SchemaContext.Namespace("dc"), "http://purl.org/dc/elements/1.1/"},
		{RDFa.Namespace("gs1"), ""},
		{RDFa.Namespace("zz"), ""},
		{For("http://purl.org/dc/terms/"), "dcterms"},
		{For("https://schema.org/"), "schema"},
		{For("https://example.org/"), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestRDFaIsThePublishedContext(t *testing.T) {
	want := map[string]string{}
	for line := range strings.Lines(string(fixture.Read(t, "specs/rdfa-initial-context.txt"))) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[0] == "prefix" {
			want[fields[1]] = fields[2]
		}
	}
	if got := maps.Collect(RDFa.All()); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
