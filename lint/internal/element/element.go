// Package element builds HTML as a tree, so that a string can only ever be text.
//
// Package html/template would do as much, but it keeps the linker from dropping unused methods in every program that
// imports lint.
package element

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/text/display"
)

// A Node is an element or text.
type Node = *html.Node

// New returns an element. Its name may have classes after dots, as in "p.note". Nil children are left out.
func New(name string, children ...Node) Node {
	tag, classes, hasClasses := strings.Cut(name, ".")
	n := &html.Node{Type: html.ElementNode, Data: tag}
	if hasClasses {
		Set(n, "class", strings.ReplaceAll(classes, ".", " "))
	}
	return Add(n, children...)
}

// Of returns an element that holds one text.
func Of(name, text string) Node { return New(name, Text(text)) }

// Text returns text in which no character can hide or reorder others.
func Text(text string) Node { return &html.Node{Type: html.TextNode, Data: display.String(text)} }

// Lines is [Text] for several lines.
func Lines(lines []string) Node {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(display.String(line))
		text.WriteByte('\n')
	}
	return &html.Node{Type: html.TextNode, Data: text.String()}
}

// Add appends the children that are not nil, and returns their parent.
func Add(parent Node, children ...Node) Node {
	for _, child := range children {
		if child != nil {
			parent.AppendChild(child)
		}
	}
	return parent
}

// Set gives an element an attribute, and returns the element.
func Set(n Node, name, value string) Node {
	n.Attr = append(n.Attr, html.Attribute{Key: name, Val: display.String(value)})
	return n
}
