package call

import (
	"io/fs"
	"os"
	"strings"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
)

// A jobCache keeps checked jobs by their options, since checking takes many times as long as a small page does.
type jobCache map[jobKey]*checkedJob

type jobKey struct{ command, options, kinds string }

// maxJobs bounds the cache of a caller whose options differ with every page.
const maxJobs = 64

type checkedJob struct {
	*job.Job
	values *options.Values
	files  map[string]fs.FileInfo // those that the options name, as they were when read

	binary       bool
	needsAddress bool
	passesOver   func(page []byte) bool // see [PassesOver]
}

func (a *Answerer) jobFor(r *Request) (*checkedJob, error) {
	key := jobKey{r.Command, string(r.Options), strings.Join(r.Kinds, "\x00")} // TOML has no NUL
	if j := a.jobs[key]; j != nil && j.isCurrent() {
		return j, nil
	}
	j, err := a.check(r)
	if err != nil {
		return nil, err
	}
	if a.jobs == nil || len(a.jobs) >= maxJobs {
		a.jobs = jobCache{}
	}
	a.jobs[key] = j
	return j, nil
}

func (a *Answerer) check(r *Request) (*checkedJob, error) {
	known, err := a.optionsOf(r.Command)
	if err != nil {
		return nil, err
	}
	v, err := ParseOptions(known, r.Options)
	if err != nil {
		return nil, err
	}
	if err := v.Extraction.Table.AddSources(r.Kinds); err != nil {
		return nil, err
	}
	j := &checkedJob{values: v, files: map[string]fs.FileInfo{}}
	for _, file := range v.Files {
		j.files[file.Path], _ = os.Stat(file.Path) // nil for one that is gone, which is never current
	}
	switch r.Command {
	case "lint":
		j.Job, err = job.Lint(v)
	case "jsonld":
		j.Job = job.JSONLD(v)
	default:
		if f, err := format.Named(v.Extraction.Format); err == nil {
			j.binary = f.Binary
			j.needsAddress = f.RDF
		}
		j.passesOver = PassesOver(v)
		j.Job, err = job.Extraction(v)
	}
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
