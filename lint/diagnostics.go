package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/item"
)

// checkDiagnostics restates what the readers reported. Baselines hold these faults with no subject.
func (c *checker) checkDiagnostics() {
	for _, d := range c.doc.Diagnostics {
		switch d.Code {
		case item.JSONLDInvalid:
			c.add(jsonldInvalid, d.Span, "", func() words { return lossWords(d) })
		case item.JSONLDRepaired:
			c.harmless[d.Span.Offset] = isForgiven(d.Cause)
			c.add(repairRule(d.Cause), d.Span, "", func() words { return repairWords(d) })
		case item.JSONLDContext:
			c.add(jsonldContext, d.Span, "", func() words { return contextWords(d) })
		case item.EncodingDoubt:
			c.add(encodingDoubt, d.Span, "", func() words { return encodingWords(d) })
		}
	}
}

// repairRule tells the slips that some consumers forgive from the faults that none does.
// The latter count as invalid blocks, though extraction repairs them.
func repairRule(cause item.Cause) *Rule {
	switch cause {
	case item.CauseEmptyBlock, item.CauseSeveralValues, item.CauseEntities, item.CauseWrapper, item.CauseComment,
		item.CauseInvisible, item.CauseSemicolon, item.CauseStrayComma, item.CauseControlCharacter, item.CauseEscape:
		return jsonldRepaired
	}
	return jsonldInvalid
}

// isForgiven is true of the slips that Google's own examples have, and which it must therefore read past.
func isForgiven(cause item.Cause) bool {
	return cause == item.CauseComment || cause == item.CauseControlCharacter
}

const useLibrary = "write the block with a JSON library, not a text template"

func lossWords(d item.Diagnostic) words {
	problem := d.Cause.Description()
	switch d.Cause {
	case item.CauseTypeNotString:
		return words{problem, "consumers pass over that type, or reject the block", "give each type as a string"}
	case item.CauseLooseValue:
		return words{problem, "consumers pass over that value", "make it a property of an object, or remove it"}
	case item.CauseUnreadableMember:
		return words{
			problem + ": " + quote(d.Subject),
			"that part is lost, and consumers that do not repair JSON see none of the block",
			useLibrary,
		}
	}
	return words{problem, "consumers see none of its data", useLibrary}
}

func repairWords(d item.Diagnostic) words {
	if d.Cause == item.CauseEmptyBlock {
		return words{d.Cause.Description(), "consumers report a syntax error", "fill it in or remove it"}
	}
	return words{d.Cause.Description(), "consumers that do not repair JSON see none of the block", useLibrary}
}

func encodingWords(d item.Diagnostic) words {
	return words{
		d.Message,
		"consumers may see other characters in its values",
		"save the page as UTF-8, and say so in its header or a meta element",
	}
}

func contextWords(d item.Diagnostic) words {
	w := words{
		d.Cause.Description(),
		"consumers may not know what its names mean",
		`use "@context": "https://schema.org", or turn this rule off if another is meant`,
	}
	switch d.Cause {
	case item.CauseUnknownContext:
		w.problem = fmt.Sprintf("the JSON-LD context %s is unknown and was not fetched", quote(d.Subject))
		_, host, _ := strings.Cut(strings.TrimSuffix(d.Subject, "/"), "//")
		if spelling.Nearest(host, slices.Values([]string{"schema.org"})) != "" {
			w.problem += spelling.Hint("https://schema.org")
			w.fix = `write "https://schema.org"`
		}
	case item.CauseInvalidContext:
		w.problem = d.Message // only it has the processor's reason
	}
	return w
}
