package server

import (
	"net/http"
	"slices"
	"strings"

	"github.com/munnerz/goautoneg"
)

// An offer is a format that a reply can have.
type offer struct{ name, mediaType string }

// negotiate returns the name of the offer that the Accept header likes best.
// Among equals the preferred one wins, and after it the first.
func negotiate(r *http.Request, offers []offer, preferred string) (string, error) {
	header := strings.ToLower(strings.Join(r.Header.Values("Accept"), ","))
	if header == "" {
		return preferred, nil
	}
	ranges := goautoneg.ParseAccept(header)
	var best string
	var bestQuality float64
	var mediaTypes []string
	for _, o := range offers {
		quality := qualityOf(o.mediaType, ranges)
		if quality > bestQuality || quality == bestQuality && o.name == preferred {
			best = o.name
			bestQuality = quality
		}
		if !slices.Contains(mediaTypes, o.mediaType) {
			mediaTypes = append(mediaTypes, o.mediaType)
		}
	}
	if bestQuality == 0 {
		return "", refusal(http.StatusNotAcceptable, "the reply can be one of "+strings.Join(mediaTypes, ", "))
	}
	return best, nil
}

// qualityOf returns the quality of the most specific range that matches a media type, or 0.
func qualityOf(mediaType string, ranges []goautoneg.Accept) float64 {
	// A quality has three decimals, so this much only breaks a tie, in favour of the type that was named.
	const bonus = 1e-6
	kind, _, _ := strings.Cut(mediaType, "/")
	patterns := []string{"*/*", kind + "/*", mediaType}
	for specificity, pattern := range slices.Backward(patterns) {
		for _, accepted := range ranges {
			if accepted.Type+"/"+accepted.SubType == pattern {
				return accepted.Q + float64(specificity)*min(accepted.Q, bonus)
			}
		}
	}
	return 0
}

func withCharset(mediaType string) string {
	if strings.HasPrefix(mediaType, "text/") {
		return mediaType + "; charset=utf-8"
	}
	return mediaType
}
