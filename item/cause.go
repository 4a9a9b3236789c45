package item

// A Cause is the stable name of what gave rise to a [Diagnostic]. It is finer than a [Code].
type Cause string

// The cause under [ItemrefLoop]. Its subject is the name of the loop's first property.
const CauseItemrefLoop Cause = "itemref-loop"

// The causes under [JSONLDRepaired]. The subject is the text that was mended, where there is any.
const (
	CauseEmptyBlock       Cause = "empty-block"
	CauseSeveralValues    Cause = "several-values"
	CauseQuotedBlock      Cause = "quoted-block"
	CauseEntities         Cause = "entities"
	CauseWrapper          Cause = "wrapper"
	CauseComment          Cause = "comment"
	CauseInvisible        Cause = "invisible-character"
	CauseSemicolon        Cause = "semicolon"
	CauseStrayComma       Cause = "stray-comma"
	CauseMissingComma     Cause = "missing-comma"
	CauseStrayBracket     Cause = "stray-bracket"
	CauseMissingBracket   Cause = "missing-bracket"
	CauseStrayText        Cause = "stray-text"
	CauseControlCharacter Cause = "control-character"
	CauseEscape           Cause = "escape"
	CauseUnescapedQuote   Cause = "unescaped-quote"
	CauseOtherQuotes      Cause = "other-quotes"
	CauseUnquotedKey      Cause = "unquoted-key"
	CauseUnquotedText     Cause = "unquoted-text"
	CauseNumber           Cause = "number"
	CauseForeignLiteral   Cause = "foreign-literal"
	CauseMissingValue     Cause = "missing-value"
)

// The causes under [JSONLDInvalid].
const (
	CauseNotJSON          Cause = "not-json"          // the subject is the text at which reading stopped
	CauseUnreadableMember Cause = "unreadable-member" // the subject is its key, or the start of an array's element
	CauseTypeNotString    Cause = "type-not-string"   // the subject is the start of that value
	CauseLooseValue       Cause = "loose-value"       // the subject is the start of that value
)

// The causes under [JSONLDContext].
const (
	CauseUnknownContext Cause = "unknown-context" // the subject is its URL
	CauseMissingContext Cause = "missing-context"
	CauseInvalidContext Cause = "invalid-context"
)

// The causes under [EncodingDoubt]. The subject is the name of the encoding that was used.
const (
	CauseUndeclaredEncoding Cause = "undeclared-encoding"
	CauseLooksLikeUTF8      Cause = "looks-like-utf8"
	CauseInvalidUTF8        Cause = "invalid-utf8"
)

// The cause under [ScriptsLost]. It has no subject.
const CauseSavedAsMHTML Cause = "saved-as-mhtml"

// Description says in a phrase what the page has, such as "JSON-LD with a missing comma".
// Its words may change between releases.
func (c Cause) Description() string {
	for _, known := range descriptions {
		if known.cause == c {
			return known.phrase
		}
	}
	return string(c)
}

var descriptions = []struct {
	cause  Cause
	phrase string
}{
	{CauseItemrefLoop, "an itemref loop"},

	{CauseEmptyBlock, "an empty JSON-LD block"},
	{CauseSeveralValues, "JSON-LD with several values where one should be"},
	{CauseQuotedBlock, "JSON-LD that is written as a string"},
	{CauseEntities, "JSON-LD with HTML entities in place of quotes"},
	{CauseWrapper, "JSON-LD with a comment or CDATA wrapper"},
	{CauseComment, "JSON-LD with a JavaScript comment"},
	{CauseInvisible, "JSON-LD with an invisible character between values"},
	{CauseSemicolon, "JSON-LD with a semicolon after a value"},
	{CauseStrayComma, "JSON-LD with a trailing or doubled comma"},
	{CauseMissingComma, "JSON-LD with a missing comma"},
	{CauseStrayBracket, "JSON-LD with a stray or wrong bracket"},
	{CauseMissingBracket, "JSON-LD with a missing bracket"},
	{CauseStrayText, "JSON-LD with other text around it"},
	{CauseControlCharacter, "JSON-LD with a raw control character in a string"},
	{CauseEscape, "JSON-LD with an escape that JSON does not have"},
	{CauseUnescapedQuote, "JSON-LD with an unescaped quote in a string"},
	{CauseOtherQuotes, "JSON-LD with single or curly quotes"},
	{CauseUnquotedKey, "JSON-LD with an unquoted key"},
	{CauseUnquotedText, "JSON-LD with an unquoted URL or date"},
	{CauseNumber, "JSON-LD with a number that JSON does not allow"},
	{CauseForeignLiteral, "JSON-LD with a literal of another language"},
	{CauseMissingValue, "JSON-LD with a key that has no value"},

	{CauseNotJSON, "a JSON-LD block that is not JSON"},
	{CauseUnreadableMember, "a part of a JSON-LD block that is not JSON"},
	{CauseTypeNotString, "a JSON-LD @type that is not a string"},
	{CauseLooseValue, "a JSON-LD value that belongs to no node"},

	{CauseUnknownContext, "an unknown JSON-LD context"},
	{CauseMissingContext, "JSON-LD with no @context"},
	{CauseInvalidContext, "a JSON-LD context that could not be applied in full"},

	{CauseUndeclaredEncoding, "bytes that are not UTF-8, and no declared encoding"},
	{CauseLooksLikeUTF8, "UTF-8 text under the name of another encoding"},
	{CauseInvalidUTF8, "bytes that are not UTF-8, though it is said to be"},

	{CauseSavedAsMHTML, "MHTML from Chromium, which saves no scripts"},
}
