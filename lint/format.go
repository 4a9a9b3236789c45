package lint

import (
	"fmt"
	"strings"
)

// A Format is a way of writing reports.
type Format struct {
	Name      string
	Extension string // with its dot; "" if it is not meant for files
	MediaType string

	layout func() layout
}

// Formats returns every format, the default one first. Of two with one extension or media type, the first is meant.
func Formats() []Format {
	jsonList := func(elements func(string, *Report) []any) func() layout {
		return func() layout { return &list{elements: elements} }
	}
	return []Format{
		{"text", ".txt", "text/plain", func() layout { return new(text) }},
		{"json", ".json", "application/json", jsonList(jsonMessages)},
		{"report", ".json", "application/json", jsonList(jsonReports)},
		{"sarif", ".sarif", "application/sarif+json", func() layout { return &sarif{ranking{room: maxResults}} }},
		{"github", "", "text/plain", func() layout { return newAnnotations() }},
		{"html", ".html", "text/html", func() layout { return newAudit() }},
		{"csv", ".csv", "text/csv", func() layout { return new(sheet) }},
	}
}

// FormatNames returns the names of the [Formats].
func FormatNames() (names []string) {
	for _, f := range Formats() {
		names = append(names, f.Name)
	}
	return names
}

// FormatNamed returns the format with a name. Its error lists the names.
func FormatNamed(name string) (Format, error) {
	for _, f := range Formats() {
		if f.Name == name {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(FormatNames(), ", "))
}

// FormatForExtension returns the format whose files end in an extension such as ".sarif", or for "" the default.
func FormatForExtension(extension string) (Format, error) {
	formats := Formats()
	if extension == "" {
		return formats[0], nil
	}
	var known []string
	for _, f := range formats {
		if strings.EqualFold(f.Extension, extension) {
			return f, nil
		}
		if f.Extension != "" {
			known = appendNew(known, f.Extension)
		}
	}
	return Format{}, fmt.Errorf("no format of lint has the extension %s: use %s", extension, join(known, "or"))
}
