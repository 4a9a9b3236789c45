package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// A streak is a run of archives that fail alike, with no success between them. A long one may be only a bad
// stretch of the list, so archives from all over the rest are tried as probes. If those fail too, the run stops.
const (
	longStreak = 8
	probes     = 16
)

// A queue hands out archives in order, and stops the run when they all fail alike.
type queue struct {
	log      func(label string, err error)
	stop     func()
	patience time.Duration // how long refused archives are tried again, after the last success

	mutex   sync.Mutex
	waiting []*archive
	cause   string    // of the streak
	streak  []failure // not logged yet, since one message may do for all
	probes  uint8     // handed out in this streak
	failed  int       // of those

	lastSuccess time.Time
}

type failure struct {
	label string
	err   error
}

// next returns nil when no archive is left.
func (q *queue) next() *archive {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.waiting) == 0 {
		return nil
	}
	if len(q.streak) < longStreak || q.probes == probes {
		a := q.waiting[0]
		q.waiting = q.waiting[1:]
		return a
	}
	// With its bits reversed, a count gives the end, the middle, the quarters and so on.
	last := len(q.waiting) - 1
	i := last - last*int(bits.Reverse8(q.probes))/256
	a := q.waiting[i]
	a.probe = true
	q.waiting = slices.Delete(q.waiting, i, i+1)
	q.probes++
	return a
}

var errPostponed = errors.New("the archive is back in the queue")

func isPostponed(err error) bool {
	_, is := errors.AsType[*gate.PostponedError](err)
	return is
}

// postpone puts an archive that its server refused behind the others, unless patience has run out. Nothing tells a
// rate limit's 403 from one that is for good, and an archive of the second kind must hold up no other.
func (q *queue) postpone(a *archive, refusal error) bool {
	const worthSaying = 3 // refusals
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if time.Since(q.lastSuccess) >= q.patience {
		return false
	}
	a.refusals++
	if a.refusals == worthSaying {
		const text = "%w; it is tried again for %.0f minutes after the others are done, unless --retries is 0"
		q.log(a.label, fmt.Errorf(text, refusal, q.patience.Minutes()))
	}
	q.waiting = append(q.waiting, a)
	return true
}

// ended takes note of what came of an archive.
func (q *queue) ended(a *archive, done outcome, err error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	switch {
	case q.failed == probes: // the run has stopped
	case err == nil && done.unchecked && !a.probe: // it says nothing for the server
	case err == nil:
		q.lastSuccess = time.Now()
		q.endStreak()
	case isUnread(err) && !a.remote: // trying the other files costs nothing
		q.log(a.label, err)
	default:
		q.extendStreak(a, err)
	}
}

func (q *queue) extendStreak(a *archive, err error) {
	if cause := commonCause(err); cause != q.cause {
		q.endStreak()
		q.cause = cause
	}
	q.streak = append(q.streak, failure{a.label, err})
	if a.probe && q.failed < int(q.probes) {
		q.failed++
	}
	if q.failed == probes {
		q.stop()
	}
}

func (q *queue) endStreak() {
	for _, f := range q.streak {
		q.log(f.label, f.err)
	}
	q.streak = nil
	q.probes, q.failed = 0, 0
}

// close returns the cause of a long streak that the run ended in, or "". The caller reports that one.
func (q *queue) close() string {
	if len(q.streak) >= longStreak {
		return q.streak[0].err.Error()
	}
	q.endStreak()
	return ""
}

// commonCause describes an error without the file or the connection that it happened to.
func commonCause(err error) string {
	if isSetupError(err) {
		return "AWS settings" // its text may have the number of a request
	}
	if e, ok := errors.AsType[*gate.GaveUpError](err); ok {
		return commonCause(e.Err) // the same as just before the host was given up
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err.Error()
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return e.Err.Error()
	}
	return err.Error()
}

func isSetupError(err error) bool {
	_, is := errors.AsType[*s3.SetupError](err)
	return is
}
