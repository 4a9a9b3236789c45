package usage

import (
	"fmt"
	"strings"
)

// Manual returns the manual page, in roff.
func (p *Program) Manual() string {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.").Replace
	var page strings.Builder
	add := func(request, text string) { fmt.Fprintf(&page, request+"\n", escape(text)) }

	add(`.TH ITEMGRAPH 1 "" "itemgraph %s"`, p.Version)
	add(".SH NAME\n%s", "itemgraph - extract and check the structured data of web pages")
	page.WriteString(".SH SYNOPSIS\n")
	for _, c := range p.visible() {
		add(".B itemgraph\n%s\n.br", c.synopsis())
	}
	add(".SH DESCRIPTION\n%s", p.Description)
	for _, c := range p.visible() {
		add(".SH %s", strings.ToUpper(c.Name))
		add("%s", c.Summary)
		if c.Operands.Name != "" {
			add(".TP\n.I %s", c.Operands.Name)
			add("%s", c.Operands.Help)
		}
		for _, o := range c.flags() {
			add(".TP\n.B %s", flagForm(&o))
			add("%s", o.Description())
		}
		for paragraph := range strings.SplitSeq(c.Detail, "\n\n") {
			if strings.HasPrefix(paragraph, "\t") {
				add(".IP\n.nf\n%s\n.fi", strings.ReplaceAll(paragraph, "\t", ""))
			} else if paragraph != "" {
				add(".PP\n%s", paragraph)
			}
		}
	}
	return page.String()
}
