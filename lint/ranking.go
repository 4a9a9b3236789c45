package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A faultGroup is equal for the messages that one fault of a template gives on its pages.
type faultGroup struct {
	Fault
	severity Severity
	problem  string // without the values and numbers in it
}

func faultGroupOf(m *Message) faultGroup {
	var problem strings.Builder
	for rest := m.Problem; rest != ""; {
		if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
			rest = rest[len(quoted):]
			continue
		}
		if rest[0] < '0' || rest[0] > '9' {
			problem.WriteByte(rest[0])
		}
		rest = rest[1:]
	}
	fault := Fault{m.Rule, m.Subject}.general()
	if !strings.Contains(m.Problem, `"`) {
		fault.Subject = "" // the message does not show it
	}
	return faultGroup{fault, m.Severity, problem.String()}
}

// A ranking keeps the worst messages of a run, for a format that has room for only so many.
type ranking struct {
	room    int
	kept    []rankedMessage
	counts  map[faultGroup]*int
	leftOut int
}

type rankedMessage struct {
	Message
	page   string
	inPage int  // its number among the page's messages for the same fault, from 1
	nth    int  // its number among those like it, from 1
	alike  *int // how many are like it
}

func (r *ranking) add(page string, m Message, inPage int) {
	if r.counts == nil {
		r.counts = map[faultGroup]*int{}
	}
	key := faultGroupOf(&m)
	if r.counts[key] == nil {
		r.counts[key] = new(int)
	}
	count := r.counts[key]
	*count++
	r.kept = append(r.kept, rankedMessage{m, page, inPage, *count, count})
	// Trimming waits, since only the end of the run shows which faults are the commonest.
	const patience = 10_000
	if len(r.kept) > 2*r.room+patience {
		r.trim()
	}
}

// trim puts errors before warnings. Among those, every fault has its first message before any has its second, so that
// one template cannot crowd out the rest. What a deploy has lost comes first, then what costs a rich result,
// and then the commonest fault.
func (r *ranking) trim() []rankedMessage {
	slices.SortStableFunc(r.kept, func(a, b rankedMessage) int {
		return cmp.Or(
			cmp.Compare(b.Severity, a.Severity),
			cmp.Compare(a.nth, b.nth),
			cmp.Compare(b.urgency(), a.urgency()),
			cmp.Compare(*b.alike, *a.alike),
		)
	})
	if len(r.kept) > r.room {
		r.leftOut += len(r.kept) - r.room
		r.kept = r.kept[:r.room]
	}
	return r.kept
}

// urgency orders the messages of one severity.
func (m *Message) urgency() int {
	switch {
	case m.isLoss():
		return 3
	case m.isCostly:
		return 2
	case m.Rule == richResultRecommended.Name, m.Rule == richResultRetired.Name, m.Rule == tooMany.Name:
		return 0
	}
	return 1
}
