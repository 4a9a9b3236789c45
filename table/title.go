package table

func chooseTitle(f *filler, sources []source) any { return sources[0][0].cell }
