package usage

import (
	"fmt"
	"strings"
)

// The columns of help.
const (
	helpIndent = 32
	helpWidth  = 100
)

// Help returns the text for --help.
func (c *Command) Help() string {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: itemgraph %s\n\n%s\n", c.synopsis(), c.Summary)
	if c.Detail != "" {
		fmt.Fprintf(&help, "\n%s\n", strings.ReplaceAll(c.Detail, "\t", "    "))
	}
	if c.Operands.Name != "" {
		help.WriteString("\nArguments:\n")
		writeEntry(&help, c.Operands.form(), c.Operands.Help)
	}
	help.WriteString("\nFlags:\n")
	section := ""
	for _, o := range append(commonFlags(), c.flags()...) {
		if o.Section != section {
			section = o.Section
			fmt.Fprintf(&help, "\n%s:\n", section)
		}
		form := flagForm(&o)
		if o.Short == "" {
			form = "    " + form // so that the long names line up
		}
		writeEntry(&help, form, o.Description())
	}
	return help.String()
}

// writeEntry writes a term, and beside it a description that is wrapped in its own column.
func writeEntry(help *strings.Builder, term, description string) {
	line := fmt.Sprintf("  %-*s ", helpIndent-4, term)
	for word := range strings.FieldsSeq(description) {
		if len(line)+1+len(word) > helpWidth {
			help.WriteString(line + "\n")
			line = strings.Repeat(" ", helpIndent-1)
		}
		line += " " + word
	}
	help.WriteString(line + "\n")
}
