package format

import (
	"encoding/hex"

	"github.com/zeebo/xxh3"
)

// A node's label starts with a fingerprint of its page: of what the page is
// called and all that is written for it. Labels therefore differ between pages,
// whichever files they end up in, yet are the same on every run.

// fingerprintGap has room for 96 bits, enough for every page of many crawls.
const fingerprintGap = "________________________"

// putLabel writes a name for a node that no other page uses.
func (e *encoder) putLabel(node int32) {
	e.labels = append(e.labels, len(e.out)+len("b"))
	e.put("b" + fingerprintGap + "n")
	e.putInt(int(node))
}

func (e *encoder) fillLabels() {
	if len(e.labels) == 0 {
		return
	}
	size := len(e.out)
	for _, name := range []string{e.doc.IRI, e.doc.Name, e.doc.Record.ID, e.doc.Record.Date} {
		e.putByte(0)
		e.put(name)
	}
	hash := xxh3.Hash128(e.out).Bytes()
	e.out = e.out[:size]
	var fingerprint [len(fingerprintGap)]byte
	hex.Encode(fingerprint[:], hash[:len(fingerprint)/2])
	for _, at := range e.labels {
		*(*[len(fingerprint)]byte)(e.out[at:]) = fingerprint
	}
}
