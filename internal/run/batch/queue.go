package batch

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A queue hands out archives in order, and again those that their server refused.
type queue struct {
	log      func(label string, err error)
	patience time.Duration // how long refused archives are tried again, after the last success

	mutex       sync.Mutex
	waiting     []*archive
	lastSuccess time.Time
}

// next returns nil when no archive is left.
func (q *queue) next() *archive {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.waiting) == 0 {
		return nil
	}
	a := q.waiting[0]
	q.waiting = q.waiting[1:]
	return a
}

var errPostponed = errors.New("the archive is back in the queue")

func isPostponed(err error) bool {
	_, is := errors.AsType[*gate.PostponedError](err)
	return is
}

// postpone puts an archive that its server refused behind the others, unless patience has run out. A rate limit's
// 403 looks just like that of a forbidden archive, and such an archive must hold up no other.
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

// succeeded renews the queue's patience.
func (q *queue) succeeded() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.lastSuccess = time.Now()
}
