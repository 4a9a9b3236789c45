package input

// A Note tells the user something about a run that its results do not show.
type Note struct {
	Code string // one of those below, or "" if it only says what is being done
	Text string
}

// The codes of notes.
const (
	NoteMaxPages   = "max-pages"   // there are more pages than were read
	NoteCrawlDelay = "crawl-delay" // a site asks for a slow pace
	NoteNoScheme   = "no-scheme"   // a line that could have been a path was taken for a URL
	NoteCache      = "cache"       // replies cannot be kept
)
