package child

import (
	"encoding/json"
	"io/fs"
	"os"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
)

// A jobCache keeps checked jobs by their options, since checking takes many times as long as a small page does.
type jobCache map[jobKey]*checkedJob

type jobKey struct {
	command options.Command
	options string
}

// maxJobs bounds the cache of a parent whose options differ with every page.
const maxJobs = 64

type checkedJob struct {
	*job.Job
	values *options.Values
	binary bool
	files  map[string]fs.FileInfo // those that the options name, as they were when read
}

func (c jobCache) get(command options.Command, text json.RawMessage) (*checkedJob, error) {
	key := jobKey{command, string(text)}
	if j := c[key]; j != nil && j.isCurrent() {
		return j, nil
	}
	j, err := check(command, text)
	if err != nil {
		return nil, err
	}
	if len(c) >= maxJobs {
		clear(c)
	}
	c[key] = j
	return j, nil
}

func check(command options.Command, text json.RawMessage) (*checkedJob, error) {
	v, err := parseOptions(CallOptions(command), text)
	if err != nil {
		return nil, err
	}
	j := &checkedJob{values: v, files: map[string]fs.FileInfo{}}
	for _, file := range v.Files {
		j.files[file.Path], _ = os.Stat(file.Path) // nil for one that is gone, which is never current
	}
	if command == options.LintCommand {
		j.Job, err = job.Lint(v)
		return j, err
	}
	if f, err := format.Named(v.Extraction.Format); err == nil {
		j.binary = f.Binary
	}
	j.Job, err = job.Extraction(v)
	return j, err
}

// isCurrent reports whether no file has been edited since it was read, as a table's is while it is being written.
func (j *checkedJob) isCurrent() bool {
	for path, then := range j.files {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(now, then) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
			return false
		}
	}
	return true
}
