package lint

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html

type object = map[string]any

// sarifHeader returns all of the file that comes before the first result.
func sarifHeader() string {
	var descriptors []object
	for _, rule := range append(Rules(), *tooMany) {
		descriptors = append(descriptors, object{
			"id": rule.Name, "shortDescription": object{"text": rule.Summary}, "defaultConfiguration": object{"level": rule.Severity.String()},
		})
	}
	tool, _ := json.Marshal(object{"driver": object{"name": "itemgraph", "rules": descriptors}}) // plain data cannot fail
	return `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":` + string(tool) +
		`,"columnKind":"unicodeCodePoints","results":[` + "\n"
}

// sarifText keeps page text from being read as a link or a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (w *Writer) sarif(page string, m *Message) {
	w.encode(object{
		"ruleId": m.Rule, "level": m.Severity.String(), "message": object{"text": sarifText.Replace(m.String())},
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": object{"uri": artifactURI(page)},
			"region":           object{"startLine": m.Span.Line, "startColumn": m.Span.Column},
		}}},
	})
}

func artifactURI(page string) string {
	if base, ok := weburl.NewBase(page); ok && strings.Contains(page, "://") {
		return weburl.ToIRI(base.String())
	}
	path := weburl.EscapePath(filepath.ToSlash(page))
	if filepath.IsAbs(page) {
		return "file:///" + strings.TrimPrefix(path, "/")
	}
	return strings.ReplaceAll(path, ":", "%3A") // so that it has no scheme
}
