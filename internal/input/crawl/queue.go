package crawl

import "encoding/binary"

// A queue holds URLs, first in and first out. Those of a site start alike, so each is stored as the length of what it
// shares with the one before, and the rest.
type queue struct {
	blocks          [][]byte
	lastIn, lastOut string
}

const blockSize = 64 << 10

func (q *queue) isEmpty() bool { return len(q.blocks) == 0 }

func (q *queue) push(url string) {
	shared := 0
	for shared < min(len(url), len(q.lastIn)) && url[shared] == q.lastIn[shared] {
		shared++
	}
	q.lastIn = url
	size := 2*binary.MaxVarintLen32 + len(url) - shared
	if last := len(q.blocks) - 1; last < 0 || cap(q.blocks[last])-len(q.blocks[last]) < size {
		q.blocks = append(q.blocks, make([]byte, 0, max(blockSize, size)))
	}
	block := &q.blocks[len(q.blocks)-1]
	*block = binary.AppendUvarint(*block, uint64(shared))
	*block = binary.AppendUvarint(*block, uint64(len(url)-shared))
	*block = append(*block, url[shared:]...)
}

func (q *queue) pop() string {
	block := q.blocks[0]
	shared, width := binary.Uvarint(block)
	block = block[width:]
	length, width := binary.Uvarint(block)
	block = block[width:]
	q.lastOut = q.lastOut[:shared] + string(block[:length])
	q.blocks[0] = block[length:]
	if len(q.blocks[0]) == 0 {
		q.blocks[0] = nil
		q.blocks = q.blocks[1:]
	}
	return q.lastOut
}
