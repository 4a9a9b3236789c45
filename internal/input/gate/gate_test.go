package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, so their times are exact and take none.

var errBusy = errors.New("busy")

// starts makes requests to one host at once, each attempt taking a second, and returns when the attempts began.
func starts(t *testing.T, g *Gate, requests int, reply func(attempt int) error) (times []time.Duration, errs []error) {
	var mutex sync.Mutex
	var group sync.WaitGroup
	began := time.Now()
	errs = make([]error, requests)
	for i := range requests {
		group.Go(func() {
			errs[i] = g.Do(t.Context(), "host", 3, func() error {
				mutex.Lock()
				times = append(times, time.Since(began))
				attempt := len(times)
				mutex.Unlock()
				time.Sleep(time.Second)
				return reply(attempt)
			})
		})
	}
	group.Wait()
	return times, errs
}

func TestPacing(t *testing.T) {
	refuseFirst := func(wait time.Duration) func(int) error {
		return func(attempt int) error {
			if attempt == 1 {
				return &Failure{Cause: Refused, Err: errBusy, RetryAfter: wait}
			}
			return nil
		}
	}
	answer := func(int) error { return nil }
	spaced := new(Gate)
	spaced.Space("host", 2*time.Second)
	spaced.Space("other", time.Hour)
	for name, c := range map[string]struct {
		gate     *Gate
		requests int
		reply    func(int) error
		want     string
	}{
		"no limit":    {&Gate{}, 3, answer, "[0s 0s 0s]"},
		"two at once": {&Gate{PerHost: 2}, 5, answer, "[0s 0s 1s 1s 2s]"},
		"delay":       {&Gate{PerHost: 2, Delay: 300 * time.Millisecond}, 4, answer, "[0s 300ms 1s 1.3s]"},
		"Crawl-delay": {spaced, 3, answer, "[0s 2s 4s]"},
		"Retry-After": {&Gate{PerHost: 1}, 3, refuseFirst(time.Minute), "[0s 1m1s 1m2s 1m3s]"},
		"refusal":     {&Gate{PerHost: 1}, 2, refuseFirst(0), "[0s 1.5s 2.5s]"},
		"faults": {&Gate{}, 1, func(int) error {
			return &Failure{Cause: Faulty, Err: errBusy}
		}, "[0s 1.5s 3.5s 6.5s]"},
		"final error": {&Gate{}, 1, func(int) error { return errBusy }, "[0s]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			if times, _ := starts(t, c.gate, c.requests, c.reply); fmt.Sprint(times) != c.want {
				t.Errorf("%s: attempts at %v, want %s", name, times, c.want)
			}
		})
	}
}

func TestGivingUp(t *testing.T) {
	for name, c := range map[string]struct {
		patience    time.Duration
		failure     Failure
		least, most time.Duration // until the last attempt
	}{
		"patient":    {20 * time.Minute, Failure{Cause: Refused}, 20 * time.Minute, 21 * time.Minute},
		"refused":    {0, Failure{Cause: Refused}, 5 * time.Minute, 6 * time.Minute},
		"lost":       {0, Failure{Cause: Lost}, 5 * time.Minute, 6 * time.Minute},
		"come later": {0, Failure{Cause: Refused, RetryAfter: time.Hour}, 0, 2 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			c.failure.Err = errBusy
			g := &Gate{PerHost: 1, Patience: c.patience}
			times, errs := starts(t, g, 400, func(int) error { return &c.failure })
			if last := slices.Max(times); last < c.least || last > c.most {
				t.Errorf("%s: the last attempt was at %v", name, last)
			}
			if c.failure.Cause == Refused && len(times) > 70 {
				t.Errorf("%s: %d attempts", name, len(times))
			}
			later := g.Do(t.Context(), "host", 3, func() error { return nil })
			_, gaveUp := errors.AsType[*GaveUpError](later)
			if !gaveUp || !errors.Is(later, errBusy) || slices.Contains(errs, nil) {
				t.Errorf("%s: a later request gives %v", name, later)
			}
			if err := g.Do(t.Context(), "another", 3, func() error { return nil }); err != nil {
				t.Errorf("%s: another host gives %v", name, err)
			}
		})
	}
}

// crawl asks one host for 200 pages, two at a time, and returns how many failed and how long it took.
func crawl(t *testing.T, reply func(page int) error) (failed int64, took time.Duration) {
	var next, failures atomic.Int64
	var group sync.WaitGroup
	g := &Gate{PerHost: 2}
	began := time.Now()
	for range g.PerHost {
		group.Go(func() {
			for page := next.Add(1); page <= 200; page = next.Add(1) {
				if g.Do(t.Context(), "host", 3, func() error { return reply(int(page)) }) != nil {
					failures.Add(1)
				}
			}
		})
	}
	group.Wait()
	return failures.Load(), time.Since(began)
}

func TestASteadyRateLimitLosesNothing(t *testing.T) {
	for _, interval := range []time.Duration{100 * time.Millisecond, time.Second, 3 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			var mutex sync.Mutex
			var last time.Time
			failed, took := crawl(t, func(int) error {
				mutex.Lock()
				defer mutex.Unlock()
				if time.Since(last) < interval {
					return &Failure{Cause: Refused, Err: errBusy}
				}
				last = time.Now()
				return nil
			})
			if failed > 0 || took > 3*200*interval {
				t.Errorf("with one request in %v, %d failed and it took %v", interval, failed, took)
			}
		})
	}
}

func TestPagesThatAlwaysFail(t *testing.T) {
	for name, c := range map[string]struct {
		every  int
		cause  Cause
		atMost time.Duration
	}{
		"some are refused": {10, Refused, 3 * time.Minute},
		"no server":        {1, Lost, 5 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			failed, took := crawl(t, func(page int) error {
				if page%c.every == 0 {
					return &Failure{Cause: c.cause, Err: errBusy}
				}
				return nil
			})
			if int(failed) != 200/c.every || took > c.atMost {
				t.Errorf("%s: %d failed, and it took %v", name, failed, took)
			}
		})
	}
}

func TestPatienceOutlastsRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		notices := 0
		g := &Gate{PerHost: 1, Patience: time.Hour, Slowed: func(string, error) { notices++ }}
		times, errs := starts(t, g, 20, func(attempt int) error {
			if attempt <= 100 {
				return &Failure{Cause: Refused, Err: errBusy}
			}
			return nil
		})
		if err := errors.Join(errs...); err != nil || notices != 1 || times[119]-times[118] != time.Second {
			t.Errorf("%v after %d notices, with attempts at %v", err, notices, times)
		}
	})
}

func TestADownloadLetsPagesBy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Gate{PerHost: 1}
		answer := func() error { return nil }
		leave, _ := g.Hold(t.Context(), "host", 0, answer)
		defer leave()
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if err := g.Do(ctx, "host", 0, answer); err != nil {
			t.Errorf("a page gives %v", err)
		}
		if _, err := g.Hold(ctx, "host", 0, answer); err != context.DeadlineExceeded {
			t.Errorf("a second download gives %v", err)
		}
	})
}

func TestIdleHostsAreForgotten(t *testing.T) {
	g := new(Gate)
	for i := range 20_000 {
		if err := g.Do(t.Context(), fmt.Sprint(i), 0, func() error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if len(g.hosts) > 3000 {
		t.Errorf("%d hosts are kept", len(g.hosts))
	}
}
