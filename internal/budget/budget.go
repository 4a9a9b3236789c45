// Package budget is the one meter of what a page costs.
//
// It counts four things against a [limit.Set]:
//
//   - Values are those of the result.
//   - Size is the bytes of the result.
//   - Work is the bytes that are read or made on the way to it. Shared items and cloned elements
//     can make that far more than the page has, so the limit on a result's size bounds it too.
//   - Steps are those of the tree builder's searches among misnested tags.
//
// Each stage (reading, mapping to RDF, writing) has a meter of its own, and so the whole of each limit.
package budget

import (
	"context"

	"github.com/itemgraph/itemgraph/limit"
)

// A Meter counts down what the limits allow. Once it has stopped, it stays stopped.
// The zero Meter has the default limits and no context.
type Meter struct {
	limits limit.Set
	ctx    context.Context // may be nil

	values, size, work, steps int // what is left of each
	calls                     int // until the next poll
	started                   bool
	err                       error
}

const (
	callsPerPoll = 1024 // how often the context is looked at
	stepsPerNode = 16
)

// New returns a meter that also stops when the context ends.
func New(ctx context.Context, limits limit.Set) Meter {
	m := For(limits)
	m.ctx = ctx
	return m
}

// For returns a meter for work that has no context.
func For(limits limit.Set) Meter {
	m := Meter{limits: limits}
	m.start()
	return m
}

// start adds the allowances to the counts, which in a zero Meter may be spent already.
func (m *Meter) start() {
	m.started = true
	m.calls = callsPerPoll
	m.values += m.limits.Max(limit.Values)
	m.size += m.limits.Max(limit.ResultSize)
	m.work += m.limits.Max(limit.ResultSize)
	m.steps += stepsPerNode * m.limits.Max(limit.Nodes)
}

// Spend counts values and bytes of the result, and reports whether work may go on.
func (m *Meter) Spend(values, size int) bool {
	m.values -= values
	m.size -= size
	m.calls--
	return m.values|m.size|m.calls >= 0 || m.Poll()
}

// Work counts bytes on the way to the result, and reports whether work may go on.
func (m *Meter) Work(bytes int) bool {
	m.work -= bytes
	m.calls--
	return m.work|m.calls >= 0 || m.Poll()
}

// Step counts steps of the tree builder, and reports whether work may go on.
func (m *Meter) Step(steps int) bool {
	m.steps -= steps
	m.calls--
	return m.steps|m.calls >= 0 || m.Poll()
}

// Check stops the meter if n, which the caller counts, is past a limit. It reports whether work may go on.
func (m *Meter) Check(kind limit.Kind, n int) bool {
	m.Stop(m.limits.Check(kind, n))
	return m.err == nil
}

// Stop ends the work with an error, unless that is nil or the meter has stopped already.
func (m *Meter) Stop(err error) {
	if m.err == nil && err != nil {
		m.err = err
		m.calls = 0 // so that every later call polls
	}
}

// Poll looks at every count and at the context, and reports whether work may go on.
func (m *Meter) Poll() bool {
	if !m.started {
		m.start()
	}
	m.calls = callsPerPoll
	switch {
	case m.err != nil:
		m.calls = 0
	case m.values < 0:
		m.Stop(m.limits.Exceeded(limit.Values))
	case m.size|m.work < 0:
		m.Stop(m.limits.Exceeded(limit.ResultSize))
	case m.steps < 0:
		m.Stop(m.limits.Exceeded(limit.Nodes))
	case m.ctx != nil:
		m.Stop(m.ctx.Err())
	}
	return m.err == nil
}

// Room returns how many more bytes of work are allowed.
func (m *Meter) Room() int {
	if !m.started {
		m.start()
	}
	return m.work
}

// Err returns why the meter stopped, or nil.
func (m *Meter) Err() error { return m.err }
