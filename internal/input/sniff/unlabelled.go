package sniff

import (
	"bytes"
	"path"
	"strings"
)

// IsPage reports whether a file that nothing calls a page is one, such as "about" or "item.php?id=7" in a mirror.
// It asks for more than [Check] does, since most such files are not pages.
func IsPage(name string, data []byte) bool {
	isPage, _ := looksLikePage(name, data)
	return isPage
}

// MayBePage is [IsPage] for the start of a file. It is false only if the rest cannot matter.
func MayBePage(name string, start []byte) bool {
	isPage, sure := looksLikePage(name, start)
	return isPage || !sure
}

func looksLikePage(name string, data []byte) (isPage, sure bool) {
	if IsMIME(data) {
		return true, true
	}
	p := readProlog(fromUTF16(data))
	root := tagName(p.rest)
	kind := kindOfName(name)
	isCustomElement := bytes.IndexByte(root, '-') > 0
	mayStartFragment := kind == scriptName || isHTMLName(root) || isCustomElement
	switch {
	case p.html, localName(root) == "html":
		return true, true
	case len(p.rest) < len("<!doctype html") && root == nil:
		return false, false
	case kind == sourceName:
		return false, true
	case root != nil && mayStartFragment:
		return describeXML(p, root) == "", true
	case kind != scriptName, isBinary(p.rest[:min(len(p.rest), 512)]), StartsObject(p.rest), IsLintReport(data):
		return false, true
	}
	// A script can print warnings before its page.
	if hasTag(p.rest, isDocumentTag) {
		return true, false
	}
	return hasItems(p.rest) && hasTag(p.rest, isHTMLName), false
}

type nameKind uint8

const (
	otherName  nameKind = iota
	sourceName          // of a format that may start with a tag and yet not be a page
	scriptName          // of an address that a program answers
)

func kindOfName(name string) nameKind {
	name, _, _ = strings.Cut(path.Base(name), "?")
	switch Extension(name) {
	case ".md", ".markdown", ".mdx", ".svg", ".vue", ".svelte", ".xml", ".txt", ".snippet":
		return sourceName
	case "", ".php", ".phtml", ".asp", ".aspx", ".jsp", ".jsf", ".cfm", ".cgi", ".pl", ".do", ".action",
		".html", ".htm":
		return scriptName
	}
	return otherName
}
