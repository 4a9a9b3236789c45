package jsonld

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/piprate/json-gold/ld"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// readExpanded reads the block again, after json-gold has applied its contexts.
// If that fails, the first reading stands.
func (r *Reader) readExpanded() {
	if !r.page.Work(r.processorCost()) {
		return
	}
	expanded, err := r.expand()
	if err != nil {
		r.note(item.CauseInvalidContext, r.tag, "", err.Error())
		return
	}
	if _, err := r.json.parse(expanded); err == nil {
		r.expanded = true
		r.readTop(&context{given: true, vocabulary: vocabularyOf(expanded)})
	}
}

// vocabularyOf chooses the namespace whose names are shown short.
func vocabularyOf(expanded []byte) string {
	if bytes.Count(expanded, []byte(schemaorg.Namespace)) > bytes.Count(expanded, []byte(schemaVocabulary)) {
		return schemaorg.Namespace
	}
	return schemaVocabulary
}

// processorCost bounds json-gold's work, in the budget's bytes. It is slow by
// the byte, it may copy or apply every definition again in every object, and
// every name may grow by the longest string in a context.
func (r *Reader) processorCost() int {
	const perByte, perCopy, perScoped = 64, 64, 512
	tokens := r.json.tokens
	objects, contexts, definitions, defined, scoped := 0, 0, 0, 0, 0
	for v, inContext := value(1), none; int(v) < len(tokens); v++ {
		switch kind := tokens[v].kind; {
		case kind == '"' && int(v+1) < len(tokens) && string(r.json.bytes(v)) == "@context":
			if v < inContext {
				scoped += int(tokens[v+1].end - v)
			}
			contexts, inContext = contexts+1, max(inContext, tokens[v+1].end)
		case v < inContext:
			definitions, defined = definitions+1, defined+int(tokens[v].to-tokens[v].from)
		case kind == '{':
			objects++
		}
	}
	uses := objects + contexts
	if scoped > 0 { // a term's own context is applied afresh at every key and type that names it
		uses = len(tokens) - definitions
	}
	cost := perByte*len(r.json.text) + (len(tokens)*defined)/perByte
	if contexts > 1 {
		cost += uses * (perCopy*(definitions+min(len(tokens), 1024)) + perScoped*min(scoped, len(tokens)))
	}
	return cost
}

func (r *Reader) expand() (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // json-gold trusts the types of what it is given
			err = fmt.Errorf("invalid JSON-LD: %v", cause)
		}
	}()
	var input any
	if err := json.Unmarshal(r.json.appendJSON(nil, none), &input); err != nil {
		return nil, err
	}
	options := ld.NewJsonLdOptions(r.page.Doc.Base)
	options.DocumentLoader = loader{r.schemaContext()}
	expanded, err := ld.NewJsonLdProcessor().Expand(input, options)
	if err != nil {
		return nil, err
	}
	return json.Marshal(expanded)
}

// schemaContext returns as much of schema.org's context as the block can use. The whole takes milliseconds to apply.
func (r *Reader) schemaContext() map[string]any {
	context := map[string]any{"@vocab": schemaVocabulary, "id": "@id", "type": "@type"}
	for v := range r.json.tokens {
		if r.json.kind(value(v)) != '"' {
			continue
		}
		name, _, _ := bytes.Cut(r.json.bytes(value(v)), []byte(":"))
		if iri, ok := schemaPrefixes[string(name)]; ok {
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
type loader struct{ schema map[string]any }

func (l loader) LoadDocument(url string) (*ld.RemoteDocument, error) {
	if !isSchemaContext(url) {
		return nil, fmt.Errorf("%.100q is never fetched", url)
	}
	return &ld.RemoteDocument{DocumentURL: url, Document: map[string]any{"@context": l.schema}}, nil
}
