package main

import (
	"slices"

	"github.com/itemgraph/itemgraph/table"
)

var cellTypes = map[table.Type]spelling{
	table.Text: text, table.Number: decimal, table.Integer: whole, table.Boolean: boolean, table.List: texts,
}

// rowRecords returns every record that a row is made of, each after those that it names.
func rowRecords() []record {
	return slices.Concat(explanationRecords(), frameRecords(), kindRecords(), autoRecords())
}

func explanationRecords() []record {
	sources := record{name: "Sources", doc: "Where each cell that is not null came from.", optional: true}
	for _, c := range columnsOf(table.Auto) {
		if c.Name != table.KindColumn && c != table.NotesColumn {
			sources.members = append(sources.members, member{name: c.Name, spelling: named("Source")})
		}
	}
	return []record{{
		name: "Source", doc: "Where a cell came from.",
		members: []member{
			{"syntax", text, "The markup's syntax, or html for the page's own elements, or address."},
			{"path", text, "The one of the column's paths that found it."},
			{"line", whole, "From 1, or 0 for the address."},
			{"column", whole, ""},
		},
	}, sources, {
		name: "Explanation", doc: "The reasons for a row.", extends: "Sources",
		members: []member{{"subject", text, "Why this thing was chosen, or why none was."}},
	}}
}

// frameRecords describe the members that a row has besides its kind's columns.
func frameRecords() []record {
	return []record{{
		name: "Extras", doc: "What only some rows have.", optional: true,
		members: []member{
			{"record", text, "The identifier of an archive's record."},
			{"date", text.or(null), "When the page was fetched."},
			{"truncated", boolean, "The crawler cut the page short."},
			{"explain", named("Explanation").or(null), "With the option explain. A page that failed has none."},
		},
	}, {
		name: "BaseRow", doc: "What the rows of every kind have.", extends: "Extras",
		members: []member{
			{"page", text, "The page's address or path."},
			{"input", text, "The input as it was asked for."},
			{table.NotesColumn.Name, texts.or(null), "Codes for what a reader of the row should know."},
			{"error", text.or(null), "Why the page could not be read."},
		},
	}}
}

func kindRecords() (records []record) {
	for _, name := range table.Names() {
		r := record{name: rowName(name), doc: "A row of the kind " + name + ".", extends: "BaseRow"}
		for _, c := range columnsOf(name) {
			if c != table.NotesColumn {
				r.members = append(r.members, member{name: c.Name, spelling: cellTypes[c.Type].or(null)})
			}
		}
		records = append(records, r)
	}
	return records
}

// autoRecords describe the rows of a table of several kinds, which a type checker tells apart by their kind.
func autoRecords() (records []record) {
	for _, name := range autoKinds() {
		columnsFrom := name
		if name == table.Listing {
			columnsFrom = "preview"
		}
		records = append(records, record{
			name: autoRowName(name), extends: rowName(columnsFrom),
			doc:     "A row of the kind " + name + ", among others.",
			members: []member{{name: table.KindColumn, spelling: oneOf(name)}},
		})
	}
	return append(records, record{
		name: "NoKindRow", doc: "The row of a page that failed, or is none of the kinds named.", extends: "BaseRow",
		members: []member{{name: table.KindColumn, spelling: null}},
	})
}

// autoKinds returns the kinds that [table.Auto] gives.
func autoKinds() []string { return append(table.Names(), table.Listing) }

func columnsOf(name string) []table.Column {
	kind, err := table.Named(name)
	if err != nil {
		panic(err)
	}
	return kind.Columns
}

func rowName(kind string) string { return capitalized(kind) + "Row" }

func autoRowName(kind string) string { return "Auto" + rowName(kind) }
