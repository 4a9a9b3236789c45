package table

import "github.com/itemgraph/itemgraph/item"

func readByline(v *item.Value, r *rules) any { return readLine(v, r) }

func chooseNames(f *filler, sources []source) any { return distinct(textsOf(sources[0])) }
