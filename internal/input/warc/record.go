package warc

import "strings"

// A Record is one record of an archive.
type Record struct {
	Place
	TooLarge bool // only the start of its block was kept

	header header
	block  []byte
}

// Type returns the record's WARC-Type.
func (r *Record) Type() string { return strings.ToLower(r.header.get("WARC-Type")) }

// ID returns the record's WARC-Record-ID, without its brackets.
func (r *Record) ID() string { return unbracket(r.header.get("WARC-Record-ID")) }

// Date returns the record's WARC-Date.
func (r *Record) Date() string { return r.header.get("WARC-Date") }

// Target returns the URI that was captured.
func (r *Record) Target() string { return unbracket(r.header.get("WARC-Target-URI")) }
