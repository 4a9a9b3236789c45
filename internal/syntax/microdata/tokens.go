package microdata

import (
	"github.com/itemgraph/itemgraph/internal/budget"
	"github.com/itemgraph/itemgraph/internal/page"
)

// A token is a name, type or id. Equal tokens are one object, so that a stamp on it does the work of a set.
type token struct {
	text  string
	stamp int64 // of the last pass that met it
	place int32 // where that pass put it
	count int32 // its values in that pass
	next  int32 // the place of the next of them in Reader.values, plus 1
}

// A tokenList is a place in tokens.lists, where 0 is the empty list.
// Being no pointer, it costs the collector nothing.
type tokenList int32

// tokens remembers how attribute values split. Sites repeat the same few, so it outlives a page.
type tokens struct {
	byText  map[string]*token
	lists   [][]*token
	byValue map[string]split
	recent  [256]split // in front of byValue, and several times as quick
	bytes   int
	stamp   int64
	made    int // for this page
	meter   *budget.Meter
}

type split struct {
	value string
	list  tokenList
}

const (
	keptTokenBytes = 64 << 10 // bounds what is carried from page to page
	tokenCost      = 128      // the memory of a token and of its place in the map
	// As many tokens as could have been kept are free, so that an ordinary page costs the same after any other.
	freeTokens = keptTokenBytes / 2
)

// start begins a page.
func (t *tokens) start(meter *budget.Meter) {
	if t.bytes > keptTokenBytes || t.lists == nil {
		*t = tokens{lists: [][]*token{nil}, byText: map[string]*token{}, byValue: map[string]split{}}
	}
	t.made = 0
	t.meter = meter
}

func (t *tokens) of(list tokenList) []*token { return t.lists[list] }

// newPass returns a stamp that no token has.
func (t *tokens) newPass() int64 {
	t.stamp++
	return t.stamp
}

func (t *tokens) split(value []byte) tokenList {
	if len(value) == 0 {
		return 0
	}
	// Types differ at their ends, and names anywhere.
	n := len(value)
	recent := &t.recent[byte(n*37)+value[0]*11+value[n/2]*5+value[n-1]*3+value[max(n-4, 0)]]
	if recent.value != string(value) {
		*recent = t.lookUp(value)
	}
	return recent.list
}

func (t *tokens) lookUp(value []byte) split {
	if known, ok := t.byValue[string(value)]; ok {
		return known
	}
	whole := string(value)
	t.bytes += len(whole)
	list, ok := t.distinct(whole)
	if !ok {
		return split{}
	}
	found := split{value: whole}
	if len(list) > 0 {
		found.list = tokenList(len(t.lists))
		t.lists = append(t.lists, list)
	}
	t.byValue[whole] = found
	return found
}

// distinct returns the tokens of a value, or false if the meter stops it.
func (t *tokens) distinct(value string) (list []*token, ok bool) {
	pass := t.newPass()
	for text := range page.Tokens(value) {
		found := t.byText[text]
		if found == nil {
			t.made++
			if t.made > freeTokens && !t.meter.Work(tokenCost) {
				return nil, false
			}
			found = &token{text: text}
			t.byText[text] = found
		}
		if found.stamp != pass {
			found.stamp = pass
			list = append(list, found)
		}
	}
	return list, true
}
