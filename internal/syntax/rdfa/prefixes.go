package rdfa

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/prefixes"
)

// mappings are the prefixes in scope. One table is changed and changed back,
// since a copy for each element would take quadratic time.
type mappings struct {
	declared map[string]string
	replaced []mapping // what each declaration in scope took the place of
}

type mapping struct{ prefix, namespace string }

func (m *mappings) declare(prefix, namespace string) {
	prefix = strings.ToLower(prefix)
	if prefix == "_" || namespace == "" || !isNCName(prefix) {
		return
	}
	if m.declared == nil {
		m.declared = map[string]string{}
	}
	m.replaced = append(m.replaced, mapping{prefix, m.declared[prefix]})
	m.declared[prefix] = namespace
}

// count returns the number of declarations in scope.
func (m *mappings) count() int { return len(m.replaced) }

// keep undoes all but the first n declarations.
func (m *mappings) keep(n int) {
	for m.count() > n {
		last := m.replaced[m.count()-1]
		m.replaced = m.replaced[:m.count()-1]
		if last.namespace == "" {
			delete(m.declared, last.prefix)
		} else {
			m.declared[last.prefix] = last.namespace
		}
	}
}

// namespace returns what a prefix stands for, or "".
func (m *mappings) namespace(prefix string) string {
	if prefix == "" {
		return xhtmlVocabulary
	}
	prefix = strings.ToLower(prefix)
	return cmp.Or(m.declared[prefix], prefixes.RDFa.Namespace(prefix))
}

const xmlnsPrefix = "xmlns:"

var xmlnsSearch = scan.NewWords(xmlnsPrefix)

// declarePrefixes is step 3.
func (r *Reader) declarePrefixes(e *element) {
	const declarationCost = 64
	before := r.prefixes.count()
	tag := r.tree.Source[e.node.Source.From:e.node.Source.To]
	if e.node.TakesLaterTags() || xmlnsSearch.In(tag) {
		r.declareNamespaces(r.tree.Attributes(e.id))
	}
	prefix := ""
	for token := range page.Tokens(r.page.Attr(e.attrs, attrPrefix)) {
		if prefix != "" {
			r.prefixes.declare(strings.TrimSuffix(prefix, ":"), token)
			prefix = ""
		} else if strings.HasSuffix(token, ":") {
			prefix = token
		}
	}
	r.page.Work(declarationCost * (r.prefixes.count() - before))
}

func (r *Reader) declareNamespaces(attributes []html.Attribute) {
	for _, a := range attributes {
		if prefix, ok := strings.CutPrefix(a.Name, xmlnsPrefix); ok {
			r.prefixes.declare(prefix, a.Value)
		}
	}
}
