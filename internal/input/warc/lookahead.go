package warc

import (
	"bytes"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// Nothing says where a member starts but the end of the one before. To use
// every core, the lookahead guesses: it cuts the file at magic numbers, and
// inflates the pieces in parallel. A result is used only if the real reading
// arrives at exactly its start, so a wrong guess costs time and nothing else.

const (
	pieceSize    = 128 << 10 // compressed
	maxPieceSize = 4 << 20
	maxInflated  = 8 << 20
	piecesPerCPU = 2
)

type lookahead struct {
	queue       []*piece
	spare       []*piece                // with their buffers
	planned     int64                   // the end of the last piece
	pausedUntil int64                   // no piece is planned before this offset, after a search for an end failed
	idle        chan *compress.Inflater // nil if there is to be no lookahead
}

// A piece is a part of the file, and the whole members at its start.
type piece struct {
	from, reached        int64
	compressed, inflated bytes.Buffer
	marks                []mark // with starts counted from the piece's own
	done                 chan struct{}
}

func newLookahead(c *codec, workers int) (a lookahead) {
	if workers > 1 {
		a.idle = make(chan *compress.Inflater, workers)
		for range workers {
			a.idle <- c.newInflater()
		}
	}
	return a
}

// takeInflated uses the piece that starts at the current member, and reports whether there was one.
func (m *members) takeInflated() bool {
	a := &m.ahead
	for len(a.queue) > 0 && a.queue[0].from < m.raw.offset {
		a.queue = a.queue[1:]
	}
	if len(a.queue) == 0 {
		a.planned = m.raw.offset
	}
	for len(a.queue) < piecesPerCPU*cap(a.idle) && m.raw.offset >= a.pausedUntil {
		if !m.planPiece() {
			a.pausedUntil = a.planned + pieceSize
		}
	}
	if len(a.queue) == 0 || a.queue[0].from != m.raw.offset {
		return false
	}
	next := a.queue[0]
	a.queue = a.queue[1:]
	<-next.done
	for _, member := range next.marks {
		m.addMark(mark{member.offset, m.produced + member.start})
	}
	if m.ready != nil {
		a.spare = append(a.spare, m.ready)
	}
	m.ready = next
	m.raw.skip(next.reached - next.from)
	return next.reached > next.from
}

// planPiece starts work on the piece after the last one, and reports whether it found its end.
func (m *members) planPiece() bool {
	a := &m.ahead
	from := int(a.planned - m.raw.offset)
	size := 0
	for searched := pieceSize; size == 0; searched += pieceSize {
		data := m.raw.peek(from + searched + pieceSize)[from:]
		if len(data) == 0 || searched >= maxPieceSize {
			return false
		}
		if len(data) <= searched {
			size = len(data)
		} else if at := bytes.Index(data[searched:min(len(data), searched+pieceSize)], []byte(m.codec.magic)); at >= 0 {
			size = searched + at
		}
	}
	p := new(piece)
	if n := len(a.spare); n > 0 {
		p = a.spare[n-1]
		a.spare = a.spare[:n-1]
	}
	p.from = a.planned
	p.reached = a.planned
	p.marks = p.marks[:0]
	p.done = make(chan struct{})
	p.compressed.Reset()
	p.compressed.Write(m.raw.unread()[from : from+size])
	a.queue = append(a.queue, p)
	a.planned += int64(size)
	go func(idle chan *compress.Inflater) {
		w := <-idle
		p.inflate(w, m.codec.coding)
		idle <- w
		close(p.done)
	}(a.idle)
	return true
}

// inflate stops at the first member that is broken, cut or too large, and leaves that to the real reading.
func (p *piece) inflate(w *compress.Inflater, coding string) {
	const highRatio = 24
	compressed := &p.compressed
	end := p.from + int64(compressed.Len())
	p.inflated.Reset()
	if p.inflated.Cap() == 0 {
		p.inflated = *bytes.NewBuffer(make([]byte, 0, highRatio*pieceSize)) // Grow would touch it all
	}
	for p.reached < end {
		start := p.inflated.Len()
		member, err := w.Open(compressed, coding)
		if err == nil {
			_, err = p.inflated.ReadFrom(io.LimitReader(member, int64(maxInflated-start)))
		}
		if err != nil || p.inflated.Len() == maxInflated {
			p.inflated.Truncate(start)
			return
		}
		p.marks = append(p.marks, mark{p.reached, int64(start)})
		p.reached = end - int64(compressed.Len())
	}
}
