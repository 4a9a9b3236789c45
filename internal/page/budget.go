package page

import "github.com/itemgraph/itemgraph/limit"

// A budget is what is left of the limits on a page's result.
type budget struct {
	values, bytes, work int
	calls               int // until the next poll
	err                 error
}

func newBudget(limits limit.Set) budget {
	size := limits.Max(limit.ResultSize)
	return budget{values: limits.Max(limit.Values), bytes: size, work: size, calls: callsPerPoll}
}

// callsPerPoll is how often the context is looked at.
const callsPerPoll = 1024

// Spend counts values and bytes of the result against the limits, and reports whether reading may go on.
func (p *Page) Spend(values, bytes int) bool {
	p.values, p.bytes, p.calls = p.values-values, p.bytes-bytes, p.calls-1
	return p.values|p.bytes|p.calls >= 0 || p.poll()
}

// Work counts bytes that are read or made on the way to the result. Clones and
// long bases can make those far more than the page has, so the limit on the
// result's size bounds them too. It reports whether reading may go on.
func (p *Page) Work(bytes int) bool {
	p.work, p.calls = p.work-bytes, p.calls-1
	return p.work|p.calls >= 0 || p.poll()
}

func (p *Page) poll() bool {
	switch {
	case p.err != nil:
	case p.values < 0:
		p.err = p.Limits.Exceeded(limit.Values)
	case p.bytes|p.work < 0:
		p.err = p.Limits.Exceeded(limit.ResultSize)
	default:
		p.err = p.ctx.Err()
	}
	if p.calls = callsPerPoll; p.err != nil {
		p.calls = 0 // so that every later call comes here
	}
	return p.err == nil
}

// Room returns how many more bytes of work are allowed.
func (p *Page) Room() int { return p.work }

// Err returns why the reading stopped, or nil.
func (p *Page) Err() error { return p.err }
