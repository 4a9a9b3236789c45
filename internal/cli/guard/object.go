package guard

import "bytes"

// Object refuses an output in S3 that holds a page or an archive, given its first bytes.
func (g *Guard) Object(location string, first []byte) error {
	o := g.object(location)
	if o == nil {
		return nil
	}
	start, err := startOf(bytes.NewReader(first))
	if what := judge(location, start, err, o.Snippet); what != "" {
		return replacing("--"+o.Flag+" "+location, what)
	}
	return nil
}

// object returns the output at a location in S3, or nil.
func (g *Guard) object(location string) *Output {
	if g == nil {
		return nil
	}
	for i := range g.objects {
		if g.objects[i].Path == location {
			return &g.objects[i]
		}
	}
	return nil
}
