package ordered

import (
	"cmp"
	"slices"
)

// maxUnderWay bounds the tasks that are between the start of their wait and the end of their work.
const maxUnderWay = 128

// A schedule holds the tasks in lanes. Each is queued in its lane, then ready, then under way.
type schedule[Task, Result any] struct {
	byName   map[string]*lane[Task, Result]
	ready    []*slot[Task, Result] // in the order of the tasks
	underWay int
	inLanes  int // at any of the three stages
}

type lane[Task, Result any] struct {
	queued []*slot[Task, Result]
	places int // taken by tasks that are ready or waiting
}

func (r *run[Task, Result]) joinLane(s *slot[Task, Result]) {
	if r.byName == nil {
		r.byName = map[string]*lane[Task, Result]{}
	}
	l := r.byName[s.lane]
	if l == nil {
		l = new(lane[Task, Result])
		r.byName[s.lane] = l
	}
	r.inLanes++
	if r.lanes.Width > 0 && l.places == r.lanes.Width {
		l.queued = append(l.queued, s)
		return
	}
	l.places++
	r.makeReady(s)
}

// leaveLane passes a task's place to the next in its lane.
func (r *run[Task, Result]) leaveLane(s *slot[Task, Result]) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	l := r.byName[s.lane]
	if len(l.queued) > 0 {
		next := l.queued[0]
		l.queued[0] = nil
		l.queued = l.queued[1:]
		r.makeReady(next)
		return
	}
	l.places--
	if l.places == 0 {
		delete(r.byName, s.lane)
	}
}

func (r *run[Task, Result]) makeReady(s *slot[Task, Result]) {
	at, _ := slices.BinarySearchFunc(r.ready, s.number, func(other *slot[Task, Result], number int) int {
		return cmp.Compare(other.number, number)
	})
	r.ready = slices.Insert(r.ready, at, s)
	r.dispatch()
}

// dispatch starts the ready tasks that there is room for, and lets the reader look again.
func (r *run[Task, Result]) dispatch() {
	for len(r.ready) > 0 && r.underWay < maxUnderWay && r.err == nil {
		s := r.ready[0]
		// Only emitting frees bytes, so the tasks at the front must go on whatever is held.
		if r.holdsTooMuch() && s.number >= r.emitted+tasksPerWorker {
			break
		}
		r.ready = slices.Delete(r.ready, 0, 1)
		r.underWay++
		r.group.Go(func() {
			r.lanes.Wait(s.task)
			r.leaveLane(s)
			r.complete(s)
		})
	}
	r.changed.Signal()
}
