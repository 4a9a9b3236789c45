package jsonld

// processorCost bounds json-gold's work, in the budget's bytes. It makes a map of every value, it may copy or
// apply every definition again in every object, and every name may grow by the longest string in a context.
func (r *Reader) processorCost(count contextCount) int {
	const perByte, perToken, perCopy, perScoped, perGrowth = 32, 768, 64, 512, 8
	tokens := len(r.json.tokens)
	cost := perByte*len(r.json.text) + tokens*(perToken+perGrowth*(count.longest+len(r.page.Doc.Base)))
	cost += tokens * count.bytes / 64 // a definition may build on the one before it
	if count.contexts <= 1 {
		return cost
	}
	uses := count.objects + count.contexts
	if count.scoped > 0 { // a term's own context is applied afresh at every key and type that names it
		uses = tokens - count.definitions
	}
	return cost + uses*(perCopy*(count.definitions+min(tokens, 1024))+perScoped*min(count.scoped, tokens))
}

// A contextCount is the size of a block's contexts, and of what they apply to.
type contextCount struct {
	objects     int // outside contexts
	contexts    int
	definitions int // the tokens in contexts
	bytes       int // of those tokens
	longest     int // of those tokens
	scoped      int // the tokens of contexts within contexts
}

func (r *Reader) countContexts() (count contextCount) {
	contextEnd := none
	for v := none + 1; v < r.json.next(); v++ {
		switch t := r.json.tokens[v]; {
		case v+1 < r.json.next() && r.json.is(v, "@context"):
			end := r.json.tokens[v+1].end
			if v < contextEnd {
				count.scoped += int(end - v)
			}
			count.contexts++
			contextEnd = max(contextEnd, end)
		case v < contextEnd:
			count.definitions++
			count.bytes += int(t.to - t.from)
			count.longest = max(count.longest, int(t.to-t.from))
		case t.kind == '{':
			count.objects++
		}
	}
	return count
}
