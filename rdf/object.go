package rdf

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// nextObject makes one object from the first of a property's values, or from the several that form a Collection.
func (m *mapper) nextObject(values []item.Value, v *vocabulary) (object Term, rest []item.Value) {
	switch {
	case m.Mapping == Ordered && values[0].List == item.NotInList:
		return m.inOrder(values, v), nil
	case values[0].List == item.NotInList:
		return m.object(&values[0], v), values[1:]
	}
	end := 1
	for end < len(values) && (m.Mapping == Ordered || values[end].List == item.ListTail) {
		end++
	}
	return m.collection(values[:end], v), values[end:]
}

// inOrder returns a lone value as itself, and several as a Collection.
func (m *mapper) inOrder(values []item.Value, v *vocabulary) Term {
	if len(values) == 1 {
		return m.object(&values[0], v)
	}
	return m.collection(values, v)
}

func (m *mapper) collection(values []item.Value, v *vocabulary) Term {
	resource, members := m.addResource(Term{Kind: Blank}), make([]Statement, len(values))
	for i := range values {
		members[i].Object = m.object(&values[i], v)
	}
	r := &m.graph.Resources[resource]
	r.Collection, r.Statements = true, members
	return m.mention(resource)
}

// https://www.w3.org/TR/microdata-rdf/#dfn-property-value
func (m *mapper) object(value *item.Value, v *vocabulary) Term {
	m.values--
	switch value.Kind {
	case item.Nested:
		return m.mention(m.visit(value.Item, v))
	case item.Reference:
		if isBlankLabel(value.Text) {
			return m.mention(m.labelledBlank(value.Text))
		}
		fallthrough
	case item.URL:
		return Term{Value: value.IRI()}
	case item.Typed:
		if value.Detail != nil {
			return Term{Kind: Literal, Value: cmp.Or(value.Detail.Lexical, value.Text), Datatype: value.Datatype()}
		}
	case item.Number:
		return jsonNumber(value.Text)
	case item.Data:
		if m.Mapping == W3C {
			return Term{Kind: Literal, Value: value.Text, Datatype: numberType(value.Text)}
		}
	case item.Time, item.TimeText:
		if datatype := m.timeType(value); datatype != "" {
			return Term{Kind: Literal, Value: value.Text, Datatype: datatype}
		}
	}
	if m.Mapping == Ordered && value.Detail != nil && value.Detail.Cite != "" {
		return Term{Value: value.Detail.Cite}
	}
	return Term{Kind: Literal, Value: value.Text, Lang: value.Lang}
}

func numberType(text string) string {
	if datatype := lexical.Number(text); datatype != lexical.Decimal {
		return datatype
	}
	return lexical.Double
}

func (m *mapper) timeType(value *item.Value) string {
	datatype := lexical.Temporal(value.Text)
	if m.Mapping == W3C || value.Kind == item.Time && (datatype == lexical.Date || datatype == lexical.Time || datatype == lexical.DateTime) {
		return datatype
	}
	return ""
}

// https://www.w3.org/TR/json-ld11-api/#data-round-tripping
func jsonNumber(text string) Term {
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case lexical.Number(text) == lexical.Integer:
		return Term{Kind: Literal, Value: text, Datatype: lexical.Integer} // with every digit, however long
	case err != nil:
		return Term{Kind: Literal, Value: text, Datatype: lexical.Double}
	case f == math.Trunc(f) && math.Abs(f) < 1e21:
		return Term{Kind: Literal, Value: strconv.FormatFloat(f, 'f', 0, 64), Datatype: lexical.Integer}
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'E', 15, 64), "E")
	if mantissa = strings.TrimRight(mantissa, "0"); strings.HasSuffix(mantissa, ".") {
		mantissa += "0"
	}
	power, _ := strconv.Atoi(exponent)
	return Term{Kind: Literal, Value: mantissa + "E" + strconv.Itoa(power), Datatype: lexical.Double}
}
