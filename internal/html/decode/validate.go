package decode

import (
	vectorutf8 "github.com/segmentio/asm/utf8"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// validate reads only the runs of parts that are not all ASCII. No character reaches from one of those into an
// ASCII part, so each is valid by itself if the text is.
func validate(text []byte, census []scan.Tally) vectorutf8.Validation {
	validity := vectorutf8.Validation(vectorutf8.ASCII)
	run := 0 // where the present one starts
	for i, tally := range census[:min(len(census), len(text)/scan.PartSize)] {
		if !tally.IsASCII() {
			continue
		}
		if start := i * scan.PartSize; run < start {
			validity &= vectorutf8.Validate(text[run:start])
		}
		run = (i + 1) * scan.PartSize
	}
	return validity & vectorutf8.Validate(text[run:])
}
