package budget

import (
	"context"
	"errors"
	"testing"

	"github.com/itemgraph/itemgraph/limit"
)

func TestEachCountStopsAtItsLimit(t *testing.T) {
	limits := limit.Set{Values: 10, ResultSize: 10, Nodes: 1}
	for _, c := range []struct {
		name    string
		allowed int
		count   func(*Meter) bool
		want    limit.Kind
	}{
		{"values", 10, func(m *Meter) bool { return m.Spend(1, 0) }, limit.Values},
		{"size", 10, func(m *Meter) bool { return m.Spend(0, 1) }, limit.ResultSize},
		{"work", 10, func(m *Meter) bool { return m.Work(1) }, limit.ResultSize},
		{"steps", stepsPerNode, func(m *Meter) bool { return m.Step(1) }, limit.Nodes},
	} {
		m := For(limits)
		for i := range c.allowed {
			if !c.count(&m) {
				t.Fatalf("%s stopped at %d", c.name, i)
			}
		}
		if c.count(&m) || m.Work(0) || m.Spend(0, 0) {
			t.Errorf("%s went on past the limit", c.name)
		}
		if e, ok := errors.AsType[*limit.Error](m.Err()); !ok || e.Kind != c.want {
			t.Errorf("%s gave %v", c.name, m.Err())
		}
	}
}

func TestZeroMeterHasTheDefaultLimits(t *testing.T) {
	var m Meter
	allowed := limit.Set{}.Max(limit.ResultSize)
	if !m.Work(allowed-1) || m.Room() != 1 || m.Work(2) {
		t.Errorf("room %d, error %v", m.Room(), m.Err())
	}
}

func TestEndedContextStopsTheMeter(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := New(ctx, limit.Set{})
	cancel()
	for range callsPerPoll + 1 {
		m.Work(0)
	}
	if !errors.Is(m.Err(), context.Canceled) {
		t.Errorf("got %v", m.Err())
	}
}
