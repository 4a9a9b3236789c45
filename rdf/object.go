package rdf

import (
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

func (t *Term) set(kind Kind, value, lang, datatype string) {
	t.Kind = kind
	t.Node = 0
	t.Value = value
	t.Lang = lang
	t.Datatype = datatype
}

// setNextObject makes one object from the first of a property's values, or from
// the several that form a Collection. It returns the values that are left.
func (m *mapper) setNextObject(object *Term, values []item.Value, v *vocabulary) []item.Value {
	if values[0].List == item.NotInList && (m.Mapping == W3C || len(values) == 1) {
		m.setObject(object, &values[0], v)
		return values[1:]
	}
	end := 1
	for end < len(values) && (m.Mapping == Ordered || values[end].List == item.ListTail) {
		end++
	}
	resource := m.addResource(Term{Kind: Blank})
	members := make([]Statement, end)
	for i := range members {
		m.setObject(&members[i].Object, &values[i], v)
	}
	r := &m.graph.Resources[resource]
	r.Collection = true
	r.Statements = members
	m.mention(object, resource)
	return values[end:]
}

// https://www.w3.org/TR/microdata-rdf/#dfn-property-value
func (m *mapper) setObject(object *Term, value *item.Value, v *vocabulary) {
	switch kind := value.Kind; {
	case kind == item.Nested:
		m.mention(object, m.visit(value.Item, v))
	case kind == item.Reference && isBlankLabel(value.Text):
		m.mention(object, m.namedResource(value.Text))
	case kind == item.Reference || kind == item.URL:
		object.set(IRI, m.iri(value.IRI()), "", "")
	case m.Mapping == Ordered && value.Detail != nil && value.Detail.Cite != "":
		object.set(IRI, m.iri(value.Detail.Cite), "", "")
	case kind == item.Text:
		object.set(Literal, value.Text, m.language(value.Lang), "")
	default:
		text, datatype := m.typed(value)
		object.set(Literal, text, "", datatype)
		if datatype == "" && (kind != item.Data || m.Mapping == Ordered) {
			object.Lang = m.language(value.Lang)
		}
	}
	m.meter.Spend(1, len(object.Value))
}

// typed returns a literal's text, and its datatype if it has one.
func (m *mapper) typed(value *item.Value) (text, datatype string) {
	switch kind := value.Kind; {
	case kind == item.Typed && value.Detail != nil:
		return value.Text, m.datatype(value.Detail.Datatype)
	case kind == item.Number && value.Datatype() != "":
		text, _ = lexical.JSONNumber(value.Text, value.Datatype())
		return text, m.datatype(value.Datatype())
	case kind == item.Number:
		return lexical.JSONNumber(value.Text, "")
	case kind == item.Data && m.Mapping == W3C:
		return value.Text, numberType(value.Text)
	case kind == item.Time || kind == item.TimeText:
		return value.Text, m.timeType(value)
	}
	return value.Text, ""
}

func numberType(text string) string {
	if datatype := lexical.Number(text); datatype != lexical.Decimal {
		return datatype
	}
	return lexical.Double
}

func (m *mapper) timeType(value *item.Value) string {
	datatype := lexical.Temporal(value.Text)
	inDraft := datatype == lexical.Date || datatype == lexical.Time || datatype == lexical.DateTime
	if m.Mapping == W3C || value.Kind == item.Time && inDraft {
		return datatype
	}
	return ""
}
