package server

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// kindParameter has the text of a kind's file, since a client cannot name one.
const kindParameter = "kind"

// maxKindDepth bounds the reading of a client's TOML, whose time and memory grow with the square of its depth.
// Each level needs a dot or a brace, so those are counted.
const maxKindDepth = 300

// cutKinds takes the texts of kinds out of a query. Only an extraction has any.
func cutKinds(command options.Command, query url.Values) []string {
	if command != options.ExtractCommand {
		return nil
	}
	defer query.Del(kindParameter)
	return query[kindParameter]
}

// addKinds reads a client's kinds in a worker's slot, since that can cost as much as a page does.
func (s *service) addKinds(ctx context.Context, v *options.Values, sources []string) error {
	if len(sources) == 0 {
		return nil
	}
	all := strings.Join(sources, "")
	if strings.Count(all, ".")+strings.Count(all, "{") > maxKindDepth {
		return fmt.Errorf("kind: the texts have more than %d dots and braces", maxKindDepth)
	}
	if !s.takeSlot(ctx) {
		return errBusy
	}
	defer s.freeSlot()
	return v.Extraction.Table.AddSources(sources)
}
