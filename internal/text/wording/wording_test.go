package wording

import "testing"

func TestKey(t *testing.T) {
	for text, want := range map[string]string{
		" Tin-Mug, 2L! ": "tin mug 2l",
		"«Ärger» für’s":  "ärger für s",
		"青いMug":          "青 い mug",
		"\xFFa\xE2":      "a",
		"":               "",
	} {
		if got := Key(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestShares(t *testing.T) {
	name := Of("Teapot")
	title := Of("Blue teapot | The teapot shop")
	if name.ShareIn(title) != 1 || title.ShareIn(name) != 0.25 || name.Likeness(title) != 0.4 {
		t.Errorf("got %v, %v and %v", name.ShareIn(title), title.ShareIn(name), name.Likeness(title))
	}
	if Of("").ShareIn(title) != 0 || Of("").Likeness(Of("")) != 0 {
		t.Error("no words are like some")
	}
}
