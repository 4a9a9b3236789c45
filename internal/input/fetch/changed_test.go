package fetch

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestAChangeIsSeenWithoutAVersion(t *testing.T) {
	t.Parallel()
	first := fixture.Bytes(1, 100_000)
	for name, c := range map[string]struct {
		later    []byte
		noRanges bool
	}{
		"of the same size": {later: fixture.Bytes(2, len(first))},
		"with no ranges":   {later: fixture.Bytes(2, len(first)), noRanges: true},
		"of another size":  {later: slices.Concat(first, first)},
	} {
		address := serve(t, func(attempt int, w http.ResponseWriter, r *http.Request) {
			file := c.later
			if attempt == 1 {
				file = first
				w = &cutWriter{w, len(first) / 2}
			}
			if c.noRanges {
				r.Header.Del("Range")
			}
			http.ServeContent(w, r, "a.warc", time.Time{}, bytes.NewReader(file))
		})
		download := fixture.Must((&Client{Retries: 1}).Open(t.Context(), address))
		got, err := io.ReadAll(download)
		download.Close()
		if err != errChanged || !bytes.HasPrefix(first, got) {
			t.Errorf("a change %s gives %d bytes, then %v", name, len(got), err)
		}
	}
}
