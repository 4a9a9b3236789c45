package from

import (
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/list"
)

// These bound the replies that wait for a further line. Past them the oldest is dropped, and would be fetched again.
const (
	maxHeldBytes   = 64 << 20
	maxHeldReplies = 100_000
)

// heldReplies let the lines that have one URL share one request.
type heldReplies struct {
	mutex     sync.Mutex
	byRequest map[string]*heldReply
	order     []string // of the requests, the oldest first
	bytes     int
}

type heldReply struct {
	input.SharedReply
	request string
	bytes   int
}

// requestOf returns what decides the reply for a place: the URL less its fragment, and which headers go with it.
func requestOf(place list.Place) string {
	url, _, _ := strings.Cut(place.Name, "#")
	return url + "\n" + place.NamedBy
}

// share lets the lines that have one URL make one request. A reply is held until the last line that wants it, which
// the survey has counted. A piped list has no survey, so there every reply is held until its room is needed.
func (l *Lists) share(p *input.Page, place list.Place, isSurveyed bool) {
	hash := hashOf(place)
	isWantedLater := !isSurveyed || l.survey.repeats[hash] > 1
	if isSurveyed && isWantedLater {
		l.survey.repeats[hash]--
	}
	h := &l.replies
	h.mutex.Lock()
	defer h.mutex.Unlock()
	reply := h.byRequest[requestOf(place)]
	switch {
	case reply == nil && !isWantedLater:
		return
	case reply == nil:
		reply = h.add(requestOf(place))
	case !isWantedLater:
		h.drop(reply)
	}
	p.Share(&reply.SharedReply, func(bytes int) { h.grow(reply, bytes) })
}

func (h *heldReplies) add(request string) *heldReply {
	if h.byRequest == nil {
		h.byRequest = map[string]*heldReply{}
	}
	reply := &heldReply{request: request}
	h.byRequest[request] = reply
	h.order = append(h.order, request)
	h.trim()
	return reply
}

func (h *heldReplies) grow(reply *heldReply, bytes int) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.byRequest[reply.request] == reply {
		reply.bytes = bytes
		h.bytes += bytes
		h.trim()
	}
}

func (h *heldReplies) trim() {
	for h.bytes > maxHeldBytes || len(h.order) > maxHeldReplies {
		if oldest := h.byRequest[h.order[0]]; oldest != nil {
			h.drop(oldest)
		}
		h.order = h.order[1:]
	}
}

func (h *heldReplies) drop(reply *heldReply) {
	delete(h.byRequest, reply.request)
	h.bytes -= reply.bytes
}
