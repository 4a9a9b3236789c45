package lint

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
// https://docs.github.com/en/code-security/reference/code-scanning/sarif-files/sarif-support

type object = map[string]any

func sarifLayout() layout {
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
	driver := object{"name": "itemgraph", "rules": descriptors}
	tool, _ := json.Marshal(object{"driver": driver}) // plain data cannot fail
	header := `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":` +
		string(tool) + `,"columnKind":"unicodeCodePoints","results":[` + "\n"
	return &list{header: header, footer: "]}]}\n", elements: sarifResults}
}

func sarifResults(page string, report *Report) (results []any) {
	// This keeps page text from being read as a link or a placeholder.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	artifact := artifactOf(page)
	occurrences := Faults{}
	for _, m := range report.Messages {
		fault := Fault{m.Rule, m.Subject}
		occurrences[fault]++
		region := object{
			"startLine":   m.Span.Line,
			"startColumn": m.Span.Column,
			"endLine":     m.EndLine,
			"endColumn":   m.EndColumn,
		}
		// GitHub reads only the fingerprint with this name. Like a baseline's entry, it outlives moved lines.
		digest := sha256.Sum256([]byte(page + " " + m.Rule + " " + m.Subject))
		fingerprints := object{"primaryLocationLineHash": fmt.Sprintf("%x:%d", digest[:8], occurrences[fault])}
		location := object{"physicalLocation": object{"artifactLocation": artifact, "region": region}}
		results = append(results, object{
			"ruleId":              m.Rule,
			"level":               m.Severity,
			"message":             object{"text": plain.Replace(m.String())},
			"locations":           []object{location},
			"partialFingerprints": fingerprints,
		})
	}
	return results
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
