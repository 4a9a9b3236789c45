package ordered

import (
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func TestOrderAndBounds(t *testing.T) {
	for _, c := range []struct{ workers, size, ahead int }{
		{1, 0, 1},
		{4, 0, 4 * tasksPerWorker},
		{4, heldBytes + 1, 5},
	} {
		var started atomic.Int64
		next := 0
		err := Map(count(5000), c.workers, Lanes[int]{Of: func(int) string { return "" }}, func(i int) (int, int) {
			started.Add(1)
			for range i % 97 * (i % 5 / 4) {
				runtime.Gosched()
			}
			return i, c.size
		}, func(i int) error {
			if ahead := int(started.Load()) - i; i != next || ahead > c.ahead {
				t.Errorf("got %d with %d ahead, want %d", i, ahead, next)
			}
			next++
			return nil
		})
		if err != nil || next != 5000 {
			t.Errorf("%d results, then %v", next, err)
		}
	}
}

func TestAnErrorStops(t *testing.T) {
	stop := errors.New("stop")
	for _, lane := range []string{"", "host"} {
		last := 0
		lanes := Lanes[int]{Of: func(int) string { return lane }, Wait: func(int) {}, Width: 2}
		err := Map(count(1<<30), 4, lanes, func(i int) (int, int) { return i, 0 }, func(i int) error {
			last = i
			if i == 100 {
				return stop
			}
			return nil
		})
		if err != stop || last != 100 {
			t.Errorf("got %v after %d", err, last)
		}
	}
}

// The waits are on synctest's clock, so the times are exact and take none.
func TestLanes(t *testing.T) {
	const tick = 100 * time.Millisecond
	interleaved := func(i int) string { return fmt.Sprint(i % 20) }
	sorted := func(i int) string { return fmt.Sprint(i / 100) }
	someLocal := func(i int) string { return []string{"", "host"}[i%2] }
	for name, c := range map[string]struct {
		tasks, size int
		lane        func(int) string
		first       time.Duration // the wait of the first task; the others take a tick
		took        time.Duration
		ahead       int // the most tasks that were worked on and not yet emitted
	}{
		"interleaved":   {2000, 0, interleaved, tick, 50 * tick, 40},
		"sorted":        {2000, 0, sorted, tick, 50 * tick, 2000},
		"some local":    {200, 0, someLocal, tick, 50 * tick, 200},
		"one slow task": {2000, 0, interleaved, time.Minute, time.Minute, 2000},
		"many lanes":    {10 * maxUnderWay, 0, strconv.Itoa, tick, 10 * tick, 2 * maxUnderWay},
		"full window":   {tasksForLanes + 40, 0, interleaved, time.Hour, time.Hour + tick, tasksForLanes},
		"large results": {2000, bytesForLanes / 100, sorted, tick, 1000 * tick, 200},
	} {
		synctest.Test(t, func(t *testing.T) {
			lanes := Lanes[int]{Of: c.lane, Width: 2, Wait: func(i int) {
				if i == 0 {
					time.Sleep(c.first - tick)
				}
				time.Sleep(tick)
			}}
			var worked, working atomic.Int64
			next := 0
			began := time.Now()
			err := Map(count(c.tasks), 1, lanes, func(i int) (int, int) {
				defer working.Add(-1)
				if working.Add(1) > 1 {
					t.Errorf("%s: more work at once than workers", name)
				}
				worked.Add(1)
				return i, c.size
			}, func(i int) error {
				if ahead := int(worked.Load()) - i; i != next || ahead > c.ahead {
					return fmt.Errorf("got %d with %d ahead, want %d", i, ahead, next)
				}
				next++
				return nil
			})
			took := time.Since(began)
			if err != nil || next != c.tasks || took > c.took || took < min(c.took, 10*tick) {
				t.Errorf("%s: %d results in %v, then %v", name, next, took, err)
			}
		})
	}
}
