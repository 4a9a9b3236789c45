package scan

import "testing"

func checkNextCloser(t *testing.T, src []byte) {
	want := len(src)
	for at := len(src); at >= 0; at-- {
		if HasPrefixFold(src[at:], "</") || HasPrefixFold(src[at:], "<!") {
			want = at
		}
		if got := NextCloser(src, at); got != want {
			t.Fatalf("NextCloser(%q, %d) = %d, want %d", src, at, got, want)
		}
	}
}
