package jsonld

import "testing"

func TestOnlyTheProcessorsPanicsBecomeErrors(t *testing.T) {
	type notJSON struct{}
	if _, err := runProcessor(map[string]any{"@context": notJSON{}}, "", &loader{}); err == nil {
		t.Error("got no error")
	}
	defer func() {
		if recover() == nil {
			t.Error("a panic in the loader was hidden")
		}
	}()
	broken := &loader{schema: func() map[string]any { panic("ours") }}
	_, _ = runProcessor(map[string]any{"@context": "https://schema.org"}, "", broken)
}

func TestJoin(t *testing.T) {
	const base = "https://archive.example/2020/https://h.example/a/b?q#f"
	for reference, want := range map[string]string{
		"c":     "https://archive.example/2020/https://h.example/a/c",
		"../c/": "https://archive.example/2020/https://h.example/c/",
		"#g":    "https://archive.example/2020/https://h.example/a/b?q#g",
		"?r":    "https://archive.example/2020/https://h.example/a/b?r",
		"/..":   "https://archive.example/",
		"//c":   "https://c",
	} {
		if got := join(base, reference); got != want {
			t.Errorf("%s gives %s", reference, got)
		}
	}
}
