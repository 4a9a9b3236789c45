package main

import (
	"fmt"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/call"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/lint"
	"github.com/itemgraph/itemgraph/table"
)

func typeScript() string {
	var out strings.Builder
	fmt.Fprintf(&out, `// %s

export type Format = %s;
export type LintFormat = %s;
/** The limits that options can raise, and the two that WebAssembly adds. */
export type LimitName = %s | "stack" | "memory";
/** Why a call gave no result. */
export type FailureKind = %s;
`, notice, oneOf(formatNames(false)...).typeScript, oneOf(lint.FormatNames()...).typeScript,
		oneOf(limitNames()...).typeScript, oneOf(call.FailureKinds()...).typeScript)

	extract := call.EmbeddedOptions(options.ExtractCommand)
	writeInterfaces(&out, camelCase,
		optionRecord("ExtractOptions", extract, "format", "fields", "table", "each"),
		optionRecord("LintOptions", call.EmbeddedOptions(options.LintCommand), "format"),
	)
	byKind := record{name: "Rows", doc: "The row of each built-in kind."}
	for _, name := range table.Names() {
		byKind.members = append(byKind.members, member{name: name, spelling: named(rowName(name))})
	}
	amongOthers := record{name: "AutoRows", doc: "The row of each built-in kind in a table of several."}
	for _, name := range autoKinds() {
		amongOthers.members = append(amongOthers.members, member{name: name, spelling: named(autoRowName(name))})
	}
	asWritten := func(name string) string { return name }
	writeInterfaces(&out, asWritten, append(rowRecords(), byKind, amongOthers)...)
	return out.String()
}

func limitNames() (names []string) {
	for kind := limit.PageSize; kind <= limit.ResultSize; kind++ {
		names = append(names, kind.String())
	}
	return names
}

func writeInterfaces(out *strings.Builder, spell func(name string) string, records ...record) {
	for _, r := range records {
		out.WriteString("\n")
		if r.doc != "" {
			fmt.Fprintf(out, "/** %s */\n", r.doc)
		}
		fmt.Fprintf(out, "export interface %s ", r.name)
		if r.extends != "" {
			fmt.Fprintf(out, "extends %s ", r.extends)
		}
		out.WriteString("{\n")
		for _, m := range r.members {
			if m.doc != "" {
				fmt.Fprintf(out, "  /** %s */\n", strings.ReplaceAll(m.doc, "*/", `*\/`))
			}
			if r.optional {
				fmt.Fprintf(out, "  %s?: %s | undefined;\n", spell(m.name), m.typeScript)
			} else {
				fmt.Fprintf(out, "  %s: %s;\n", spell(m.name), m.typeScript)
			}
		}
		out.WriteString("}\n")
	}
}

func camelCase(keyword string) string {
	words := strings.Split(keyword, "_")
	for i := 1; i < len(words); i++ {
		words[i] = capitalized(words[i])
	}
	return strings.Join(words, "")
}
