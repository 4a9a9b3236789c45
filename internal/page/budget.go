package page

import "github.com/itemgraph/itemgraph/limit"

// A budget is what is left of the limits on a page's result.
type budget struct {
	values, bytes, work int
	calls               int
	err                 error
}

func newBudget(limits limit.Set) budget {
	size := limits.Max(limit.ResultSize)
	return budget{values: limits.Max(limit.Values), bytes: size, work: size}
}

// callsPerPoll is how often the context is looked at.
const callsPerPoll = 1024

// Spend counts values and bytes of the result against the limits, and reports whether reading may go on.
func (p *Page) Spend(values, bytes int) bool {
	p.values, p.bytes = p.values-values, p.bytes-bytes
	return p.Work(0)
}

// Work counts bytes that are read or made on the way to the result. Clones and
// long bases can make those far more than the page has, so the limit on the
// result's size bounds them too. It reports whether reading may go on.
func (p *Page) Work(bytes int) bool {
	p.work, p.calls = p.work-bytes, p.calls+1
	if p.values|p.bytes|p.work < 0 || p.calls%callsPerPoll == 0 {
		p.poll()
	}
	return p.err == nil
}

func (p *Page) poll() {
	switch {
	case p.err != nil:
	case p.values < 0:
		p.Refuse(limit.Values)
	case p.bytes|p.work < 0:
		p.Refuse(limit.ResultSize)
	default:
		p.err = p.ctx.Err()
	}
}

// Refuse stops the reading because of a limit.
func (p *Page) Refuse(kind limit.Kind) { p.err = p.Limits.Exceeded(kind) }

// Room returns how many more bytes of work are allowed.
func (p *Page) Room() int { return p.work }

// Err returns why the reading stopped, or nil.
func (p *Page) Err() error { return p.err }
