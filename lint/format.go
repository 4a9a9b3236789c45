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

// A layout is the text around and between messages, and the way to write one.
type layout struct {
	header, separator, footer string
	message                   func(w *Writer, page string, m *Message)
}

// Formats returns every format, the default one first.
func Formats() []Format {
	return []Format{
		{"text", ".txt", "text/plain", func() layout { return layout{"", "\n", "", (*Writer).text} }},
		{"json", ".json", "application/json", func() layout { return layout{"[", ",", "]\n", (*Writer).json} }},
		{"sarif", ".sarif", "application/sarif+json", func() layout {
			return layout{sarifHeader(), ",", "]}]}\n", (*Writer).sarif}
		}},
		{"github", "", "text/plain", func() layout { return layout{message: (*Writer).github} }},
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

// FormatForExtension returns the format whose files end in an extension such as ".sarif", or else the default.
func FormatForExtension(extension string) Format {
	formats := Formats()
	for _, f := range formats {
		if extension != "" && strings.EqualFold(f.Extension, extension) {
			return f
		}
	}
	return formats[0]
}
