package format_test

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/rdf"
)

// A reader for the part of Turtle that we write, so that the fuzzer can compare
// graphs. The tests under integration/ use independent readers.

var turtleToken = regexp.MustCompile(`^\s*(<[^<>"\s]*>|"(?:[^"\\\n]|\\.)*"(?:@[\w-]+|\^\^)?|@prefix|` +
	`[+-]?(?:\d*\.)?\d+(?:[eE][+-]?\d+)?|true\b|false\b|_:\w+|\w+:(?:[A-Za-z][\w-]*)?|a\b|[\[\]();,.]|$)`)

type turtleReader struct {
	rest     string
	prefixes map[string]string
	graph    fixture.Graph
	blanks   int
}

func readTurtle(text string) (_ fixture.Graph, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("not Turtle: %v", cause)
		}
	}()
	r := &turtleReader{rest: text, prefixes: map[string]string{}, graph: fixture.Graph{}}
	for r.peek() != "" {
		if r.take("@prefix") {
			name := r.next()
			if r.prefixes[name] != "" {
				panic(name + " is declared twice")
			}
			r.prefixes[name] = strings.TrimSuffix(r.next(), ">")
		} else {
			r.statements(r.term())
		}
		r.need(".")
	}
	return r.graph, nil
}

func (r *turtleReader) peek() string { return turtleToken.FindStringSubmatch(r.rest)[1] }

func (r *turtleReader) next() string {
	match := turtleToken.FindStringSubmatch(r.rest)
	r.rest = r.rest[len(match[0]):]
	return match[1]
}

func (r *turtleReader) take(token string) bool { return r.peek() == token && r.next() == token }

func (r *turtleReader) need(token string) {
	if !r.take(token) {
		panic(fmt.Sprintf("no %s before %.40q", token, r.rest))
	}
}

func (r *turtleReader) statements(subject string) {
	for more := true; more; more = r.take(";") {
		predicate := r.term()
		for more := true; more; more = r.take(",") {
			r.graph.Add(subject, predicate, r.term())
		}
	}
}

func (r *turtleReader) blank() string {
	r.blanks++
	return fmt.Sprint("_:anonymous", r.blanks)
}

func (r *turtleReader) list() string {
	if r.take(")") {
		return "<" + rdf.Nil + ">"
	}
	cell := r.blank()
	r.graph.Add(cell, "<"+rdf.First+">", r.term())
	r.graph.Add(cell, "<"+rdf.Rest+">", r.list())
	return cell
}

func (r *turtleReader) term() string {
	token := r.next()
	switch {
	case token == "a":
		return "<" + rdf.Type + ">"
	case token == "true" || token == "false":
		return `"` + token + `"^^<` + lexical.Boolean + ">"
	case lexical.Number(token) != "":
		return `"` + token + `"^^<` + lexical.Number(token) + ">"
	case token == "(":
		return r.list()
	case token == "[":
		node := r.blank()
		if !r.take("]") {
			r.statements(node)
			r.need("]")
		}
		return node
	case token[0] == '"' && strings.HasSuffix(token, "^^"):
		return token + r.term()
	case token[0] == '"' || token[0] == '<' || token[0] == '_':
		return token
	default:
		prefix, name, _ := strings.Cut(token, ":")
		if r.prefixes[prefix+":"] == "" {
			panic("unexpected " + token)
		}
		return r.prefixes[prefix+":"] + name + ">"
	}
}
