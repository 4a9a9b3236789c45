package main

import (
	"strings"
	"testing"
)

func TestModule(t *testing.T) {
	got := module()
	for _, want := range []string{
		`BinaryFormat = Literal["parquet"]`,
		`"registry": [],`,
		"    max_page_size: int | str | None\n",
		`    loops: Literal["prune", "keep", "reject"] | None`,
		"    from_: str | PathLike[str] | Sequence[",
		"    timeout: float | str | None\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the module lacks %q", want)
		}
	}
	if strings.Contains(got, "    format:") || strings.Contains(got, "    output:") {
		t.Errorf("the module has an option that no keyword may set:\n%s", got)
	}
}
