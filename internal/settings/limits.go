package settings

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/itemgraph/itemgraph/limit"
)

// Limits are flags only: a client of the service cannot raise them.
type Limits struct {
	MaxPageSize   Amount `help:"Size of a page, after decompression."`
	MaxNodes      Amount `help:"Nodes in a page's tree."`
	MaxDepth      Amount `help:"Depth of a page's tree."`
	MaxItemDepth  Amount `help:"Depth of items in nested output."`
	MaxValues     Amount `help:"Values in a page."`
	MaxResultSize Amount `help:"Size of a page's result."`
}

// Defaults returns the limits in force under a set, by their flags' names.
func Defaults(s limit.Set) map[string]string {
	size := func(k limit.Kind) string { return strings.ReplaceAll(humanize.IBytes(uint64(s.Max(k))), " ", "") }
	count := func(k limit.Kind) string { return strconv.Itoa(s.Max(k)) }
	return map[string]string{
		"max-page-size": size(limit.PageSize), "max-nodes": count(limit.Nodes), "max-depth": count(limit.Depth),
		"max-item-depth": count(limit.ItemDepth), "max-values": count(limit.Values), "max-result-size": size(limit.ResultSize),
	}
}

// Set returns the limits as the library takes them.
func (l *Limits) Set() limit.Set {
	return limit.Set{
		PageSize: int(l.MaxPageSize), Nodes: int(l.MaxNodes), Depth: int(l.MaxDepth),
		ItemDepth: int(l.MaxItemDepth), Values: int(l.MaxValues), ResultSize: int(l.MaxResultSize),
	}
}

// clearDefaults zeroes the limits that were set to what they would be anyway.
func (l *Limits) clearDefaults() {
	for kind, amount := range []*Amount{
		limit.PageSize: &l.MaxPageSize, limit.Nodes: &l.MaxNodes, limit.Depth: &l.MaxDepth,
		limit.ItemDepth: &l.MaxItemDepth, limit.Values: &l.MaxValues, limit.ResultSize: &l.MaxResultSize,
	} {
		if int(*amount) == (limit.Set{}).Max(limit.Kind(kind)) {
			*amount = 0
		}
	}
}

// An Amount is a positive number, which may have a unit such as k, MB or MiB.
type Amount int

// UnmarshalText reads an amount.
func (a *Amount) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil {
		return fmt.Errorf("%q is not an amount, such as 5000 or 128MiB", text)
	}
	if n == 0 {
		return errors.New("a limit must be above 0")
	}
	*a = Amount(min(n, math.MaxInt))
	return nil
}
