package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/call"
	"github.com/itemgraph/itemgraph/lint"
	"github.com/itemgraph/itemgraph/table"
)

func pythonOptions() string {
	extract := call.Options(options.ExtractCommand)
	var out strings.Builder
	fmt.Fprintf(&out, `# %s
"""The options of each function, from the command's table of options."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict

TextFormat = %s
BinaryFormat = %s
LintFormat = %s

# The options of a call that name a file, each with the names that are built in.
PATHS: dict[str, list[str]] = {
`, notice, oneOf(formatNames(false)...).python, oneOf(formatNames(true)...).python, oneOf(lint.FormatNames()...).python)
	for _, o := range slices.Concat(extract, call.Options(options.LintCommand)) {
		if o.Value.Kind == options.Path || o.BuiltIn != nil {
			fmt.Fprintf(&out, "    %q: [%s],\n", o.Name, quoted(o.BuiltIn, ", "))
		}
	}
	out.WriteString("}\n")
	writeTypedDicts(&out,
		keywordRecord("ExtractOptions", extract, "format", "fields", "table", "each"),
		keywordRecord("LintOptions", call.Options(options.LintCommand), "format"),
		keywordRecord("JSONLDOptions", call.JSONLDOptions()),
		keywordRecord("InputOptions", call.ScanOptions(), "fields", "table"),
		scanOptions(),
	)
	return out.String()
}

// scanOptions has those that InputOptions leaves to the overloads.
func scanOptions() record {
	deciding := slices.DeleteFunc(call.ScanOptions(), func(o options.Option) bool {
		return o.Name != "fields" && o.Name != "table"
	})
	r := optionRecord("ScanOptions", deciding)
	r.extends = "InputOptions"
	return r
}

func pythonRows() string {
	var out strings.Builder
	fmt.Fprintf(&out, `# %s
"""The type of each built-in kind's rows. At run time a row is a plain dict."""

from typing import Literal, TypedDict
`, notice)
	writeTypedDicts(&out, rowRecords()...)
	var union []string
	for _, name := range autoKinds() {
		union = append(union, autoRowName(name))
	}
	fmt.Fprintf(&out, "\n\nAutoRow = %s\n", strings.Join(union, " | "))
	return out.String()
}

func writeTypedDicts(out *strings.Builder, records ...record) {
	for _, r := range records {
		bases := cmp.Or(r.extends, "TypedDict")
		// A class cannot have a member such as yield, but can inherit one.
		var reserved []string
		var body string
		for _, m := range r.members {
			if isReserved(m.name) {
				reserved = append(reserved, fmt.Sprintf("%q: %s", m.name, m.python))
				continue
			}
			body += fmt.Sprintf("    %s: %s\n", m.name, m.python)
			if m.doc != "" {
				body += fmt.Sprintf("    %q\n", m.doc)
			}
		}
		if len(reserved) > 0 {
			fmt.Fprintf(out, "\n\n_%s = TypedDict(\"_%[1]s\", {%s})\n", r.name, strings.Join(reserved, ", "))
			bases += ", _" + r.name
		}
		if r.optional {
			bases += ", total=False"
		}
		if r.doc != "" {
			body = fmt.Sprintf("    %q\n\n", r.doc) + body
		}
		fmt.Fprintf(out, "\n\nclass %s(%s):\n%s", r.name, bases, body)
	}
}

// isReserved knows those of Python's reserved words that could name an option or a column.
func isReserved(name string) bool {
	const words = `and as async break class continue except for from global if import in not or pass raise return
		with yield`
	return slices.Contains(strings.Fields(words), name)
}

// keywordRecord is [optionRecord] with an underscore after each reserved word.
func keywordRecord(name string, known options.Table, without ...string) record {
	r := optionRecord(name, known, without...)
	for i, m := range r.members {
		if isReserved(m.name) {
			r.members[i].name += "_"
		}
	}
	return r
}

// pythonSignatures returns the overloads by which a kind's name decides the type of its rows.
func pythonSignatures() string {
	var out strings.Builder
	fmt.Fprintf(&out, `# %s
# mypy: disable-error-code="overload-overlap"

from collections.abc import Generator
from typing import Literal, overload

from typing_extensions import Unpack

from . import rows
from ._calls import Fields, Kind
from ._options import ExtractOptions, InputOptions, ScanOptions
from ._page import Page
from ._results import OnDiagnostic, Row
from ._rowscan import RowScan
from ._scan import Inputs, OnError

`, notice)
	// A call raises its page's error, where a scan has a row for it.
	type overload struct{ kind, row, scanned string }
	overloads := []overload{{oneOf(table.Auto).python, "rows.AutoRow", "rows.AutoRow | rows.NoKindRow"}}
	for _, name := range table.Names() {
		row := "rows." + rowName(name)
		overloads = append(overloads, overload{oneOf(name).python, row, row})
	}
	overloads = append(overloads, overload{"Kind", "Row", "Row"})

	const tableCall = "@overload\ndef table(kind: %s, html: Page, url: str | None = None, *, each: %s, " +
		"on_diagnostic: OnDiagnostic | None = None, **options: Unpack[ExtractOptions]) -> %s: ...\n"
	for _, o := range overloads {
		list := "list[" + o.row + "]"
		fmt.Fprintf(&out, tableCall, o.kind, "Literal[False] = False", o.row)
		fmt.Fprintf(&out, tableCall, o.kind, "Literal[True]", list)
		fmt.Fprintf(&out, tableCall, o.kind, "bool", o.row+" | "+list)
	}
	const scanCall = "@overload\ndef scan(*inputs: Inputs, %son_error: OnError | None = None, " +
		"on_diagnostic: OnDiagnostic | None = None, **options: Unpack[%s]) -> %s: ...\n"
	for _, o := range overloads {
		fmt.Fprintf(&out, scanCall, "table: "+o.kind+", ", "InputOptions", "RowScan["+o.scanned+"]")
	}
	fmt.Fprintf(&out, scanCall, "fields: Fields, ", "InputOptions", "RowScan[Row]")
	fmt.Fprintf(&out, scanCall, "", "ScanOptions", "Generator[Row, None, None]")
	return out.String()
}
