package batch

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input"
)

// A Report sums up all of a batch's archives, those finished by earlier runs included.
type Report struct {
	Archives        int               `json:"archives"`
	Finished        int               `json:"finished"`
	AlreadyFinished int               `json:"already_finished"`
	Damaged         []string          `json:"damaged"` // finished, less some records
	Failed          map[string]string `json:"failed"`  // not finished, with the cause
	Counts
	Unchecked     int               `json:"unchecked"`                // finished earlier, and now out of reach
	NotTried      int               `json:"not_tried"`                // since the run stopped
	CommonFailure string            `json:"common_failure,omitempty"` // why many failed
	Outputs       map[string]string `json:"outputs"`                  // each finished input's file
	OtherOutputs  []string          `json:"other_outputs"`            // in the folder, and from no input of this run
	Seconds       float64           `json:"seconds"`

	mutex   sync.Mutex
	written map[string]bool // for each result that is counted, whether this run made it
}

const (
	commonTypes = 50 // in a final report
	copies      = "copies of another archive"
)

func newReport(archives int, skipped map[string]int64) *Report {
	r := &Report{
		Archives:     archives,
		Damaged:      []string{},
		Failed:       map[string]string{},
		Counts:       newCounts(),
		Outputs:      map[string]string{},
		OtherOutputs: []string{},
		written:      map[string]bool{},
	}
	maps.Copy(r.Skipped, skipped)
	return r
}

func (r *Report) add(a *archive, done outcome, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err != nil {
		r.Failed[a.label] = err.Error()
		if isInputError(err) {
			r.Failures["archive not read"]++
		} else {
			r.Failures["output not written"]++
		}
		return
	}
	r.Outputs[a.label] = done.output
	written, counted := r.written[done.output]
	r.written[done.output] = written || done.written
	if counted {
		r.Archives--
		r.Skipped[copies]++
		return
	}
	r.Finished++
	if done.unchecked {
		r.Unchecked++
	}
	if done.counts.Failures[damagedRecord]+done.counts.Failures[failedChecksum] > 0 {
		r.Damaged = append(r.Damaged, a.label)
	}
	r.Counts.add(done.counts)
}

func isInputError(err error) bool {
	_, unread := errors.AsType[*input.InputError](err)
	return unread
}

func (r *Report) finish(elapsed time.Duration) {
	for _, written := range r.written {
		if !written {
			r.AlreadyFinished++
		}
	}
	r.NotTried = r.Archives - r.Finished - len(r.Failed)
	slices.Sort(r.Damaged)
	r.Types.keepTop(commonTypes)
	r.Seconds = elapsed.Round(time.Millisecond).Seconds()
}
