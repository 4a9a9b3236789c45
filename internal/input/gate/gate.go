// Package gate paces the requests to each host, and repeats those that fail.
//
// An attempt is one try at a request. It needs a turn, of which a host gives out only so many at once. A refusal is
// a reply that asks the client to slow down, such as a 429: it spaces out all the attempts at that host, and the
// spacing shrinks again with each answer. A host that gives no answer for long enough is given up, and its remaining
// requests fail at once.
package gate

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A Gate is shared by all the requests of a run. Set its fields before the first use.
type Gate struct {
	PerHost int           // turns at once; 0 for no limit
	Delay   time.Duration // the least time from the start of one attempt at a host to the next

	// Patience, if set, is how long a refused request is tried again, whatever its retries.
	Patience time.Duration
	// Slowed, if set, hears when a host starts to refuse. It may be called on any goroutine.
	Slowed func(host string, cause error)

	mutex   sync.Mutex
	hosts   map[string]*host
	sweepAt int
	delays  map[string]time.Duration // that hosts have asked for
}

// Space keeps the starts of attempts at a host at least so far apart from now on. It reports whether that is new.
func (g *Gate) Space(host string, delay time.Duration) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if delay <= g.delays[host] {
		return false
	}
	if g.delays == nil {
		g.delays = map[string]time.Duration{}
	}
	g.delays[host] = delay
	return true
}

const (
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 20 * time.Second
	// usualPatience is the longest wait for a host, unless the gate has more.
	usualPatience = 5 * time.Minute
)

// A Cause says why an attempt failed, where another may succeed.
type Cause uint8

// The causes.
const (
	Lost    Cause = iota + 1 // no whole reply came
	Faulty                   // the host answered with an error of its own
	Refused                  // the host asked for fewer requests
)

// A Failure is the error of an attempt that is worth repeating.
type Failure struct {
	Cause      Cause
	Err        error
	RetryAfter time.Duration // of a refusal, if the host named a time
	Postpone   bool          // the caller has other work, and comes back after a refusal by itself
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// A PostponedError is a refusal that is still worth repeating, which was left to the caller.
type PostponedError struct{ Err error }

func (e *PostponedError) Error() string { return e.Err.Error() }
func (e *PostponedError) Unwrap() error { return e.Err }

// A GaveUpError is the error of every request to a host that was given up.
type GaveUpError struct {
	Host   string
	Reason string
	Err    error // of the last attempt
}

func (e *GaveUpError) Error() string {
	return fmt.Sprintf("gave up on %s, which %s: %v", e.Host, e.Reason, e.Err)
}

func (e *GaveUpError) Unwrap() error { return e.Err }

// Do calls attempt in a turn at the host, and again for as long as it returns a [Failure] and retries are left.
// It returns the last attempt's error, a [PostponedError], a [GaveUpError] or the context's error.
func (g *Gate) Do(ctx context.Context, host string, retries int, attempt func() error) error {
	leave, err := g.repeat(ctx, host, retries, false, attempt)
	if err == nil {
		leave()
	}
	return err
}

// Hold is [Gate.Do] for a long download. After a success the turn lasts until leave is called.
func (g *Gate) Hold(ctx context.Context, host string, retries int, attempt func() error) (leave func(), err error) {
	return g.repeat(ctx, host, retries, true, attempt)
}

func (g *Gate) repeat(ctx context.Context, name string, retries int, long bool, attempt func() error) (func(), error) {
	var firstRefusal time.Time
	for failures := 0; ; {
		turn, err := g.enter(ctx, name, long, failures)
		if err != nil {
			return nil, err
		}
		err = attempt()
		if err != nil && ctx.Err() != nil {
			turn.leave()
			return nil, ctx.Err()
		}
		failure, _ := errors.AsType[*Failure](err)
		maxRetries, gaveUp := turn.report(failure, retries)
		if err == nil {
			return sync.OnceFunc(turn.leave), nil
		}
		turn.leave()
		switch {
		case failure == nil:
			return nil, err
		case gaveUp != nil:
			return nil, gaveUp
		case failure.RetryAfter > g.patience(), endsWithin(ctx, failure.RetryAfter):
			return nil, err
		case failure.Cause == Refused && g.Patience > 0:
			if failure.Postpone {
				return nil, &PostponedError{failure.Err}
			}
			if firstRefusal.IsZero() {
				firstRefusal = time.Now()
			}
			if time.Since(firstRefusal) >= g.Patience {
				return nil, err // this request fails, but the host is not given up, since it answers others
			}
			continue
		case failures >= maxRetries:
			return nil, err
		}
		// After a refusal, the wait is for the next turn.
		if failure.Cause != Refused {
			if err := Backoff(ctx, failures); err != nil {
				return nil, err
			}
		}
		failures++
	}
}

func endsWithin(ctx context.Context, wait time.Duration) bool {
	deadline, ok := ctx.Deadline()
	return ok && time.Until(deadline) < wait
}

func (g *Gate) patience() time.Duration {
	if g.Patience > 0 {
		return g.Patience
	}
	return usualPatience
}

// Backoff waits before another attempt, twice as long for each earlier wait.
func Backoff(ctx context.Context, earlierWaits int) error {
	select {
	case <-time.After(doubled(firstBackoff, earlierWaits)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func doubled(wait time.Duration, times int) time.Duration {
	const enough = 12 // and too few to overflow
	return min(wait<<min(times, enough), maxBackoff)
}
