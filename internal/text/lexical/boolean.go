package lexical

// ReadBoolean reads "true", "yes" or "1", and "false", "no" or "0", in any letter case.
func ReadBoolean(text string) Reading {
	switch word := fold(text); {
	case isAmong(word, "true yes 1"):
		return Reading{Text: "true", Datatype: Boolean}
	case isAmong(word, "false no 0"):
		return Reading{Text: "false", Datatype: Boolean}
	}
	return Reading{}
}
