package ordered

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
)

func count(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func TestOrderAndBounds(t *testing.T) {
	for _, c := range []struct{ workers, size, ahead int }{{1, 0, 1}, {4, 0, 4 * waitingPerWorker}, {4, waitingBytes + 1, 5}} {
		var started atomic.Int64
		next := 0
		err := Map(count(5000), c.workers, func(i int) (int, int) {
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
	stop, last := errors.New("stop"), 0
	err := Map(count(1<<30), 4, func(i int) (int, int) { return i, 0 }, func(i int) error {
		if last = i; i == 100 {
			return stop
		}
		return nil
	})
	if err != stop || last != 100 {
		t.Errorf("got %v after %d", err, last)
	}
}
