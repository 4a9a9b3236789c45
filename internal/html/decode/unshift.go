package decode

import (
	"cmp"
	"slices"
)

// Shifted reports whether offsets in the text differ from those in the page.
func (t *Text) Shifted() bool { return t.decoder != nil || t.marked > 0 }

// Unshift turns offsets in the text into offsets in the page.
func (t *Text) Unshift(offsets []*int32) {
	if t.decoder != nil {
		t.undecode(offsets)
	}
	for _, offset := range offsets {
		*offset += int32(t.marked)
	}
}

// undecode decodes into a buffer that ends at each offset, which shows how much of the page comes before it.
func (t *Text) undecode(offsets []*int32) {
	slices.SortFunc(offsets, func(a, b *int32) int { return cmp.Compare(*a, *b) })
	decoder := newDecoder(t.name)
	buffer := make([]byte, 4<<10)
	var written, read int
	for _, offset := range offsets {
		for written < int(*offset) {
			wrote, took := decoder.decode(buffer[:min(len(buffer), int(*offset)-written)], t.page[read:])
			if took == 0 {
				break
			}
			written += wrote
			read += took
		}
		*offset = int32(read)
	}
}
