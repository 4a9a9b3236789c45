// Package ordered does work in parallel and delivers the results in order.
//
// The window is the tasks that were read and whose results are not yet emitted. It is bounded by their number and by
// the bytes of their results, so a slow task holds up the others only when the window is full. A lane is the tasks
// that wait for the same thing, such as one host, before there is work to do on them.
package ordered

import (
	"iter"
	"sync"
)

// Lanes says which tasks wait for something before their work.
type Lanes[Task any] struct {
	Of    func(Task) string // names a task's lane, or gives "" if it has no wait
	Wait  func(Task)
	Width int // the tasks of one lane that wait at once; 0 for any number
}

// Map calls work for each task on up to workers goroutines, and emit for each result, one at a time and in the order
// of the tasks. Work also returns the bytes that its result holds. Map stops at emit's first error, and returns it.
//
// A task may first wait in a lane. That takes up no worker, and a full lane delays no other.
func Map[Task, Result any](
	tasks iter.Seq[Task], workers int, lanes Lanes[Task], work func(Task) (Result, int), emit func(Result) error,
) error {
	next, stop := iter.Pull(tasks)
	defer stop()
	workers = max(workers, 1)
	r := &run[Task, Result]{next: next, lanes: lanes, work: work, emit: emit, cores: make(chan struct{}, workers)}
	r.changed.L = &r.mutex
	for range workers - 1 {
		r.group.Go(r.serve)
	}
	r.serve()
	r.group.Wait()
	return r.err
}

// The bounds of the window. It is wider while tasks are in lanes, since the next lane may be far down the tasks.
const (
	tasksPerWorker = 32
	heldBytes      = 32 << 20
	tasksForLanes  = 10_000
	bytesForLanes  = 64 << 20
)

// A run is one call of [Map]. Its workers also take turns at reading tasks and emitting results,
// which saves two goroutines and the handing over to them.
type run[Task, Result any] struct {
	next  func() (Task, bool)
	lanes Lanes[Task]
	work  func(Task) (Result, int)
	emit  func(Result) error

	group   sync.WaitGroup
	reading sync.Mutex
	cores   chan struct{} // has an element for each call of work

	mutex          sync.Mutex // guards the rest
	changed        sync.Cond
	window         []*slot[Task, Result]
	emitted        int
	bytes          int // of the results in the window
	emitting, read bool
	err            error
	schedule[Task, Result]
}

// A slot is a task's place in the window.
type slot[Task, Result any] struct {
	task   Task
	number int
	lane   string
	result Result
	size   int
	done   bool
}

// serve is the life of a worker.
func (r *run[Task, Result]) serve() {
	for s := r.take(); s != nil; s = r.take() {
		r.complete(s)
	}
}

// take returns the next task that has no wait, or nil. It leaves those before it in their lanes.
func (r *run[Task, Result]) take() *slot[Task, Result] {
	r.reading.Lock()
	defer r.reading.Unlock()
	for r.awaitRoom() {
		task, ok := r.next()
		if !ok {
			r.endReading()
			return nil
		}
		s := &slot[Task, Result]{task: task, lane: r.lanes.Of(task)}
		r.add(s)
		if s.lane == "" {
			return s
		}
	}
	return nil
}

// awaitRoom reports whether to read another task, once there is reason to.
func (r *run[Task, Result]) awaitRoom() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for !r.read && r.err == nil {
		most := cap(r.cores) * tasksPerWorker
		if r.inLanes > 0 {
			most = max(most, tasksForLanes)
		}
		if len(r.window) < most && !r.holdsTooMuch() && len(r.ready) == 0 {
			return true
		}
		r.changed.Wait()
	}
	return false
}

func (r *run[Task, Result]) holdsTooMuch() bool {
	if r.inLanes > 0 {
		return r.bytes > bytesForLanes
	}
	return r.bytes > heldBytes
}

func (r *run[Task, Result]) endReading() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.read = true
}

func (r *run[Task, Result]) add(s *slot[Task, Result]) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	s.number = r.emitted + len(r.window)
	r.window = append(r.window, s)
	if s.lane != "" {
		r.joinLane(s)
	}
}

// complete does a task's work, and emits the results that are then due.
func (r *run[Task, Result]) complete(s *slot[Task, Result]) {
	r.cores <- struct{}{}
	s.result, s.size = r.work(s.task)
	<-r.cores

	r.mutex.Lock()
	defer r.mutex.Unlock()
	s.done = true
	r.bytes += s.size
	if s.lane != "" {
		r.inLanes--
		r.underWay--
		r.dispatch()
	}
	for !r.emitting && r.err == nil && len(r.window) > 0 && r.window[0].done {
		r.emitFirst()
		r.dispatch()
	}
}

// emitFirst gives up the mutex while it emits.
func (r *run[Task, Result]) emitFirst() {
	first := r.window[0]
	r.emitting = true
	r.mutex.Unlock()
	err := r.emit(first.result)
	r.mutex.Lock()
	r.emitting = false
	r.err = err
	r.window[0] = nil
	r.window = r.window[1:]
	r.emitted++
	r.bytes -= first.size
}
