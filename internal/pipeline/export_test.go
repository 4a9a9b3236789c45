package pipeline

// SurveyedWords are all that a survey can look for.
func SurveyedWords() []string { return searchFor(1<<readerCount - 1).list }
