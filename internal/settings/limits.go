package settings

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/itemgraph/itemgraph/limit"
)

// Limits are flags only: a client of the service cannot raise them.
type Limits struct {
	MaxPageSize   Amount `placeholder:"64MiB" help:"Size of a page, after decompression."`
	MaxNodes      Amount `placeholder:"4000000" help:"Nodes in a page's tree."`
	MaxDepth      Amount `placeholder:"10000" help:"Depth of a page's tree."`
	MaxItemDepth  Amount `placeholder:"1000" help:"Depth of items in nested output."`
	MaxValues     Amount `placeholder:"2000000" help:"Values in a page."`
	MaxResultSize Amount `placeholder:"256MiB" help:"Size of a page's result."`
}

// Set returns the limits as the library takes them.
func (l *Limits) Set() limit.Set {
	return limit.Set{
		PageSize: int(l.MaxPageSize), Nodes: int(l.MaxNodes), Depth: int(l.MaxDepth),
		ItemDepth: int(l.MaxItemDepth), Values: int(l.MaxValues), ResultSize: int(l.MaxResultSize),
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
