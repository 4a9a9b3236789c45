package lint

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
// https://docs.github.com/en/code-security/reference/code-scanning/sarif-files/sarif-support

type object = map[string]any

// sarif is the layout of SARIF, with the worst results first.
type sarif struct{ ranking }

// maxResults is the most that GitHub takes in a run. It rejects a file with more.
const maxResults = 25_000

func (s *sarif) write(_ *Writer, page string, report *Report) {
	occurrences := Faults{}
	for _, m := range report.Messages {
		fault := Fault{m.Rule, m.Subject}
		occurrences[fault]++
		s.add(page, m, occurrences[fault])
	}
}

func (s *sarif) close(w *Writer) {
	results := []json.RawMessage{}
	for _, m := range s.trim() {
		result, _ := json.Marshal(sarifResult(&m)) // plain data cannot fail
		results = append(results, result)
	}
	run := object{"tool": sarifTool(), "columnKind": "unicodeCodePoints", "results": results}
	w.leftOut = s.leftOut
	if s.leftOut > 0 {
		text := fmt.Sprintf("%s were left out, since GitHub takes at most %s. These are the worst.",
			counted(s.leftOut, "result"), grouped(maxResults))
		notice := object{"level": "warning", "message": object{"text": text}}
		run["invocations"] = []object{{"executionSuccessful": true, "toolExecutionNotifications": []object{notice}}}
	}
	log := object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{run}}
	_ = json.NewEncoder(&w.buffer).Encode(log)
}

func sarifTool() object {
	var descriptors []object
	for _, rule := range append(Rules(), *tooMany) {
		descriptors = append(descriptors, object{
			"id":                   rule.Name,
			"shortDescription":     object{"text": rule.Summary},
			"fullDescription":      object{"text": rule.Summary + " " + rule.Help},
			"help":                 object{"text": rule.Help},
			"defaultConfiguration": object{"level": rule.Severity},
		})
	}
	return object{"driver": object{"name": "itemgraph", "rules": descriptors}}
}

// plainText keeps page text from being read as a link or a placeholder.
var plainText = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
})

func sarifResult(m *rankedMessage) object {
	region := object{
		"startLine":   m.Span.Line,
		"startColumn": m.Span.Column,
		"endLine":     m.EndLine,
		"endColumn":   m.EndColumn,
	}
	location := object{"physicalLocation": object{"artifactLocation": artifactOf(m.page), "region": region}}
	return object{
		"ruleId":              m.Rule,
		"level":               m.Severity,
		"message":             object{"text": plainText().Replace(m.String())},
		"locations":           []object{location},
		"partialFingerprints": fingerprintsOf(m),
	}
}

// fingerprintsOf returns one that outlives moved lines, like a baseline's entry. GitHub reads only the one called
// primaryLocationLineHash. Its upload works that out from the file and warns of any other, so only a URL gets ours.
func fingerprintsOf(m *rankedMessage) object {
	digest := sha256.Sum256([]byte(m.page + " " + m.Rule + " " + m.Subject))
	fingerprint := fmt.Sprintf("%x:%d", digest[:8], m.inPage)
	fingerprints := object{"itemgraphFault/v1": fingerprint}
	if strings.Contains(m.page, "://") {
		fingerprints["primaryLocationLineHash"] = fingerprint
	}
	return fingerprints
}

// artifactOf gives a URL as a relative path that starts with its host, since GitHub
// refuses a whole file for one location whose scheme is not that of the checkout.
func artifactOf(page string) object {
	if _, rest, isURL := strings.Cut(page, "://"); isURL {
		return object{"uri": relativeURI(strings.TrimLeft(rest, "/")), "properties": object{"url": page}}
	}
	path := filepath.ToSlash(page)
	if filepath.IsAbs(page) {
		return object{"uri": "file:///" + strings.TrimPrefix(weburl.EscapePath(path), "/")}
	}
	return object{"uri": relativeURI(path)}
}

func relativeURI(path string) string {
	return strings.ReplaceAll(weburl.EscapePath(path), ":", "%3A") // so that it has no scheme
}
