package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A host is what the gate knows of one. The gate's mutex guards it.
type host struct {
	name    string
	waiting []*turn // retries first, and then in the order of their arrival
	active  int     // turns
	long    int     // of the active turns, those of downloads

	lastStart   time.Time
	pausedUntil time.Time
	spacing     time.Duration // between starts, on account of refusals
	slowdowns   int           // how often spacing has grown

	hasAnswered  bool
	failures     int // attempts in a row that were lost or refused
	failingSince time.Time
	gaveUp       *GaveUpError
}

// A turn is the right to make one attempt.
type turn struct {
	gate      *Gate
	host      *host
	long      bool
	retry     int // how many of the request's retries this attempt makes
	wake      chan struct{}
	slowdowns int // the host's, at the start
}

// enter waits for a turn. A retry goes first, or the others could take every request that a rate limit lets through.
func (g *Gate) enter(ctx context.Context, name string, long bool, retry int) (*turn, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	h := g.host(name)
	t := &turn{gate: g, host: h, long: long, retry: retry, wake: make(chan struct{}, 1)}
	place := slices.IndexFunc(h.waiting, func(other *turn) bool { return other.retry < retry })
	if place < 0 {
		place = len(h.waiting)
	}
	h.waiting = slices.Insert(h.waiting, place, t)
	defer func() {
		h.waiting = slices.DeleteFunc(h.waiting, func(other *turn) bool { return other == t })
		h.wakeAll()
	}()
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if h.gaveUp != nil {
			return nil, h.gaveUp
		}
		var due <-chan time.Time
		if t == g.nextInLine(h) {
			wait := time.Until(g.nextStart(h))
			if wait <= 0 {
				t.start()
				return t, nil
			}
			due = time.After(wait)
		}
		g.mutex.Unlock()
		select {
		case <-due:
		case <-t.wake:
		case <-ctx.Done():
		}
		g.mutex.Lock()
	}
}

// nextInLine returns the first waiting turn that there is room for, or nil.
func (g *Gate) nextInLine(h *host) *turn {
	for _, t := range h.waiting {
		// If downloads have all the turns, a page gets one more. Their readers may be waiting for that very page.
		onlyDownloads := !t.long && h.active == h.long
		if g.PerHost == 0 || h.active < g.PerHost || onlyDownloads {
			return t
		}
	}
	return nil
}

func (g *Gate) nextStart(h *host) time.Time {
	next := h.lastStart.Add(max(g.Delay, g.delays[h.name], h.spacing))
	if h.pausedUntil.After(next) {
		return h.pausedUntil
	}
	return next
}

// host finds or adds a host. It forgets idle ones, since a list can name millions.
func (g *Gate) host(name string) *host {
	if h := g.hosts[name]; h != nil {
		return h
	}
	if g.hosts == nil {
		g.hosts = map[string]*host{}
	}
	if len(g.hosts) >= g.sweepAt {
		const fewHosts = 1024
		now := time.Now()
		maps.DeleteFunc(g.hosts, func(_ string, h *host) bool {
			return h.active == 0 && len(h.waiting) == 0 && h.gaveUp == nil && g.nextStart(h).Before(now)
		})
		g.sweepAt = 2*len(g.hosts) + fewHosts
	}
	h := &host{name: name}
	g.hosts[name] = h
	return h
}

func (h *host) wakeAll() {
	for _, t := range h.waiting {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

func (t *turn) start() {
	h := t.host
	h.active++
	if t.long {
		h.long++
	}
	h.lastStart = time.Now()
	t.slowdowns = h.slowdowns
}

func (t *turn) leave() {
	t.gate.mutex.Lock()
	defer t.gate.mutex.Unlock()
	t.host.active--
	if t.long {
		t.host.long--
	}
	t.host.wakeAll()
}

// report records how the attempt went. It returns the retries that are worth making at this host, and an error if the
// host is given up.
func (t *turn) report(failure *Failure, retries int) (maxRetries int, gaveUp *GaveUpError) {
	g, h := t.gate, t.host
	g.mutex.Lock()
	wasAtSpeed := h.spacing == 0
	if failure == nil || failure.Cause == Faulty {
		t.answered()
	} else {
		t.failed(failure, retries)
	}
	slowed := wasAtSpeed && h.spacing > 0
	gaveUp = h.gaveUp
	// Once two requests have lost all their attempts at a host that never answered, the others get one attempt each.
	seemsAbsent := !h.hasAnswered && h.spacing == 0 && h.failures > 2*(retries+1)
	if seemsAbsent {
		retries = 0
	}
	h.wakeAll()
	g.mutex.Unlock()
	if slowed && g.Slowed != nil {
		g.Slowed(h.name, failure.Err)
	}
	return retries, gaveUp
}

// answered speeds the host up. That is gradual, so that under a steady rate limit no request uses up its retries.
// A gate with Patience does not count retries after refusals, so it can speed up faster.
func (t *turn) answered() {
	const negligible = 10 * time.Millisecond
	h := t.host
	h.hasAnswered = true
	h.failures = 0
	if t.gate.Patience > 0 {
		h.spacing = min(h.spacing, firstBackoff)
	}
	h.spacing -= h.spacing / 4
	if h.spacing < negligible {
		h.spacing = 0
	}
}

func (t *turn) failed(failure *Failure, retries int) {
	h, patience := t.host, t.gate.patience()
	now := time.Now()
	if h.failures == 0 {
		h.failingSince = now
	}
	h.failures++
	hasTriedEnough := h.failures > retries+1 || t.gate.Patience > 0
	switch failing := now.Sub(h.failingSince); {
	case failure.RetryAfter > patience && h.failures > 1: // once could be the fault of one page
		h.giveUp(fmt.Sprintf("asks for a wait of %v", failure.RetryAfter.Round(time.Second)), failure)
	case failing >= patience && hasTriedEnough:
		h.giveUp(fmt.Sprintf("has failed every request for %v", failing.Round(time.Second)), failure)
	}
	if failure.Cause != Refused {
		return
	}
	// Attempts that were under way together are refused together, so only the first of them slows the host down.
	isFirstOfItsGroup := t.slowdowns == h.slowdowns
	// A page that is refused again may be at fault itself. It lengthens this one pause, and not the lasting spacing.
	mayBeThePagesFault := t.retry > 0 && h.spacing > 0
	if isFirstOfItsGroup && !mayBeThePagesFault {
		h.slowdowns++
		h.spacing = min(max(2*h.spacing, firstBackoff), maxBackoff)
	}
	pause := doubled(h.spacing, t.retry)
	if failure.RetryAfter <= patience {
		pause = max(pause, failure.RetryAfter)
	}
	if until := now.Add(pause); until.After(h.pausedUntil) {
		h.pausedUntil = until
	}
}

func (h *host) giveUp(reason string, last *Failure) {
	if h.gaveUp == nil {
		h.gaveUp = &GaveUpError{Host: h.name, Reason: reason, Err: last.Err}
	}
}
