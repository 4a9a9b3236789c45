package subject_test

import "testing"

func TestIsPage(t *testing.T) {
	const canonical = `<link rel=canonical href="https://shop.example/coat">`
	for _, c := range []struct {
		address, head, url string
		want               bool
	}{
		{"https://shop.example/coat", "", "http://WWW.shop.example/coat/#top", true},
		{"https://shop.example/caf%C3%A9", "", "https://shop.example/café", true},
		{"https://shop.example/coat?a=1&b=2", "", "https://shop.example/coat?b=2&a=1", true},
		{"https://shop.example/coat?sort=new", "", "https://shop.example/coat", true},
		{"https://shop.example/coat", "", "https://shop.example/coat?utm_source=feed", true},
		{"https://shop.example/coat", "", "https://shop.example/coat?size=m", false},
		{"https://shop.example/coat?size=s", "", "https://shop.example/coat?size=m", false},
		{"https://shop.example/coat", "", "https://shop.example/coats", false},
		{"https://shop.example/coat", "", "https://other.example/coat", false},
		{"https://shop.example/?gclid=1&utm_source=mail", "", "https://shop.example/", true},
		{"https://shop.example/?p=123", "", "https://shop.example/", false},
		{"https://shop.example/sale/coat", canonical, "https://shop.example/coat", true},
		{"", canonical, "https://shop.example/coat", true},
		{"https://shop.example/coat", `<link rel=canonical href="/">`, "https://shop.example/", false},
		{"", "", "https://shop.example/coat", false},
	} {
		if got := pageAt(t, c.address, c.head).IsPage(c.url); got != c.want {
			t.Errorf("on %s %s, %s gives %v", c.address, c.head, c.url, got)
		}
	}
}
