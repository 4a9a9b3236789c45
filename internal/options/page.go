package options

import (
	"fmt"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// Page says where a page is from.
type Page struct {
	Base     string
	Encoding string
}

func pageRows() []Option {
	return []Option{{
		Name: "base", Placeholder: "URL",
		Help:     "The page's address; for a folder, the address of its root.",
		Value:    checkedValue(func(v *Values) *string { return &v.Page.Base }, CheckBase),
		Commands: ExtractCommand | LintCommand, Callers: Service | Python,
	}, {
		Name: "encoding", Placeholder: "NAME",
		Help:     "The page's encoding, such as windows-1251. Overrides what it declares.",
		Value:    checkedValue(func(v *Values) *string { return &v.Page.Encoding }, checkEncoding),
		Commands: ExtractCommand | LintCommand, Callers: Service | Python,
	}}
}

// CheckBase refuses what cannot be the address of a page. "" stands for none.
func CheckBase(address string) error {
	if _, ok := weburl.NewBase(address); !ok && address != "" {
		return fmt.Errorf("%.200q is not an absolute URL, such as https://example.org/page", weburl.Redact(address))
	}
	return nil
}

func checkEncoding(label string) error {
	if label != "" && !decode.Known(label) {
		return fmt.Errorf("%.60q is not an encoding that browsers know, such as utf-8 or windows-1252", label)
	}
	return nil
}
