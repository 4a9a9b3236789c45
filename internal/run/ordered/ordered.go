// Package ordered does work in parallel and delivers the results in order.
package ordered

import (
	"iter"
	"sync"
)

// A slow task holds up the results behind it. These bound how many, and how large.
const (
	waitingPerWorker = 32
	waitingBytes     = 32 << 20
)

// Map calls work for each task on up to workers goroutines, and emit for each
// result, one at a time and in the order of the tasks. Work also returns the
// bytes that its result holds. Map stops at emit's first error, and returns it.
func Map[Task, Result any](tasks iter.Seq[Task], workers int, work func(Task) (Result, int), emit func(Result) error) error {
	if workers <= 1 {
		for task := range tasks {
			result, _ := work(task)
			if err := emit(result); err != nil {
				return err
			}
		}
		return nil
	}
	next, stop := iter.Pull(tasks)
	defer stop()
	q := &queue[Result]{slots: make([]slot[Result], workers*waitingPerWorker), emit: emit}
	q.changed.L = &q.mutex

	// Workers take turns at reading and at emitting, so that no goroutine exists only to pass things on.
	var reading sync.Mutex
	take := func() (task Task, ticket int, ok bool) {
		reading.Lock()
		defer reading.Unlock()
		if ticket, ok = q.admit(); ok {
			task, ok = next()
		}
		if !ok {
			q.close()
		}
		return task, ticket, ok
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for task, ticket, ok := take(); ok; task, ticket, ok = take() {
				result, size := work(task)
				q.deliver(ticket, slot[Result]{result, size, true})
			}
		})
	}
	group.Wait()
	return q.err
}

type slot[Result any] struct {
	result Result
	size   int
	ready  bool
}

// A queue is a ring of results that wait for their turn.
type queue[Result any] struct {
	mutex            sync.Mutex
	changed          sync.Cond
	slots            []slot[Result]
	head, tail       int // tickets: the next to emit and the next to give out
	bytes            int
	emitting, closed bool
	emit             func(Result) error
	err              error
}

func (q *queue[Result]) admit() (ticket int, ok bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for !q.closed && (q.tail-q.head == len(q.slots) || q.bytes > waitingBytes) {
		q.changed.Wait()
	}
	q.tail++
	return q.tail - 1, !q.closed
}

func (q *queue[Result]) close() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.closed = true
}

func (q *queue[Result]) deliver(ticket int, done slot[Result]) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.slots[ticket%len(q.slots)], q.bytes = done, q.bytes+done.size
	for !q.emitting && q.err == nil && q.slots[q.head%len(q.slots)].ready {
		head := &q.slots[q.head%len(q.slots)]
		q.emitting = true
		q.mutex.Unlock()
		err := q.emit(head.result)
		q.mutex.Lock()
		q.emitting, q.err, q.closed = false, err, q.closed || err != nil
		q.head, q.bytes, *head = q.head+1, q.bytes-head.size, slot[Result]{}
		q.changed.Broadcast()
	}
}
