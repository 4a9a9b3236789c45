package jsonld

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/piprate/json-gold/ld"

	"github.com/itemgraph/itemgraph/internal/text/prefixes"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// readExpanded reads the block again, after json-gold has applied its contexts.
// If that fails, the first reading stands.
func (r *Reader) readExpanded() {
	count := r.countContexts()
	if !r.page.Work(r.processorCost(count)) {
		return
	}
	expanded, base, err := r.expand(count.contexts)
	if err == nil && !r.parseStrictly(expanded) {
		err = errors.New("it is nested too deeply")
	}
	if err != nil {
		r.note(item.CauseInvalidContext, r.tag, "", err.Error())
		return
	}
	r.expanded = true
	r.readTop(&context{given: true, vocabulary: vocabularyOf(expanded), base: base})
}

// vocabularyOf chooses the namespace whose names are shown short.
func vocabularyOf(expanded []byte) string {
	if bytes.Count(expanded, []byte(schemaorg.Namespace)) > bytes.Count(expanded, []byte(schemaVocabulary)) {
		return schemaorg.Namespace
	}
	return schemaVocabulary
}

// expand returns the expanded block, and the @base that its references are relative to, if any.
func (r *Reader) expand(contexts int) (expanded []byte, base string, err error) {
	input := r.goValue(none, false).([]any)
	processorsBase, base := r.divideBases(input, contexts)
	output, err := runProcessor(input, processorsBase, &loader{schema: sync.OnceValue(r.schemaContext)})
	if err != nil {
		return nil, "", err
	}
	expanded, err = json.Marshal(output)
	return expanded, base, err
}

// goValue returns a value as json-gold takes it. Numbers keep their digits.
func (r *Reader) goValue(v value, inContext bool) any {
	switch kind := r.json.kind(v); kind {
	case '{':
		return r.goObject(v, inContext)
	case '[':
		array := []any{}
		for element := range r.json.elements(v) {
			array = append(array, r.goValue(element, inContext))
		}
		return array
	case '"':
		return r.json.string(v)
	case '0':
		return json.Number(r.json.bytes(v))
	case 'n':
		return nil
	default:
		return kind == 't'
	}
}

func (r *Reader) goObject(v value, inContext bool) any {
	object := map[string]any{}
	for key, member := range r.json.members(v) {
		name := r.json.string(key)
		object[name] = r.goValue(member, inContext || name == "@context")
	}
	if inContext && object["@version"] == json.Number("1.1") {
		object["@version"] = 1.1
	}
	// An identifier in the form of a keyword names nothing. json-gold makes it "", which would name the page.
	if id, _ := object["@id"].(string); !inContext && hasKeywordForm(id) {
		delete(object, "@id")
		if len(object) == 0 {
			return nil
		}
	}
	return object
}

func hasKeywordForm(s string) bool {
	name, found := strings.CutPrefix(s, "@")
	isOther := func(c rune) bool { return c > 'z' || !isLetter(byte(c)) }
	return found && name != "" && !strings.ContainsFunc(name, isOther)
}

// runProcessor turns json-gold's panics into errors, since it trusts the types of what it is given.
// The loader is the only code of ours that runs within it, and a panic there goes on.
func runProcessor(input any, base string, l *loader) (expanded []any, err error) {
	options := ld.NewJsonLdOptions(base)
	options.DocumentLoader = l
	defer func() {
		if !l.running && recover() != nil {
			err = errors.New("a keyword has a value of the wrong type")
		}
	}()
	return ld.NewJsonLdProcessor().Expand(input, options)
}

// schemaContext returns as much of schema.org's context as the block can use. The whole takes milliseconds to apply.
func (r *Reader) schemaContext() map[string]any {
	context := map[string]any{"@vocab": schemaVocabulary, "id": "@id", "type": "@type"}
	for v := range r.json.next() {
		if r.json.kind(v) != '"' {
			continue
		}
		name, _, _ := bytes.Cut(r.json.bytes(v), []byte(":"))
		if iri := prefixes.SchemaContext.Namespace(string(name)); iri != "" {
			context[string(name)] = iri
		} else if known := schemaorg.Lookup(string(name)); known != nil {
			definition := map[string]any{"@id": schemaVocabulary + known.Name}
			if coerced := coercion(known); coerced != "" && !r.tidy {
				definition["@type"] = coerced
			}
			context[known.Name] = definition
		}
	}
	return context
}

// A loader stands in for json-gold's, which would fetch.
type loader struct {
	schema  func() map[string]any
	running bool // a call has not returned
}

func (l *loader) LoadDocument(url string) (*ld.RemoteDocument, error) {
	l.running = true
	document, err := l.load(url)
	l.running = false
	return document, err
}

func (l *loader) load(url string) (*ld.RemoteDocument, error) {
	if !isSchemaContext(url) {
		return nil, fmt.Errorf("%.100q is never fetched", url)
	}
	return &ld.RemoteDocument{DocumentURL: url, Document: map[string]any{"@context": l.schema()}}, nil
}
