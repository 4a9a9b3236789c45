package call

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestCacheKeepsAJobUntilItsFileChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "registry.json")
	text, _ := json.Marshal(map[string]string{"registry": path})
	var answerer Answerer
	request := &Request{Command: "extract", Options: text}
	getAfter := func(content string) *checkedJob {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		j, err := answerer.jobFor(request)
		if err != nil {
			t.Fatal(err)
		}
		return j
	}
	first := getAfter("{}")
	if again, _ := answerer.jobFor(request); again != first {
		t.Error("the job was checked again")
	}
	if getAfter("{ }") == first {
		t.Error("the job outlived its file")
	}
}
