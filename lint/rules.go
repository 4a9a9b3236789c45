package lint

// The table of rules. docs/lint-rules.md has a section for each, whose examples the tests run.

var rules = []*Rule{
	orphanProperty, itemrefMissing, itemrefRedundant, itemrefLoop, missingItemscope, missingItemtype,
	invalidItemtype, emptyItemprop, attributeConflict, unparsableURL, missingValue, misnested, jsonldInvalid,
	jsonldRepaired, required, richResultRequired, richResultLost, mainThingLost,

	jsonldContext, jsonldKeyword, duplicateKey, scriptType,
	dataVocabulary, missingType, unknownType, unknownProperty, wrongDomain, wrongRange, superseded, danglingID,
	invalidURL, invalidValue, emptyValue, placeholder, invalidPrice, invalidCurrency, invalidRating,
	invalidCount, invalidGTIN, invalidPosition, reversedRange, monthsForMinutes, encodingDoubt, nonstandard,
	richResultIneligible, richResultRecommended, richResultRetired, missingZone, noindex, markupInScript,
	conflictingValues,
}

var (
	orphanProperty = &Rule{
		Name: "orphan-property", Severity: Error, excusable: true,
		Summary: "An itemprop that no item owns.",
		Help:    "Put the element inside an item, or name its id in an item's itemref.",
	}
	itemrefMissing = &Rule{
		Name: "itemref-missing", Severity: Error, general: noWord,
		Summary: "An itemref names an id that no element has.",
		Help:    "Correct the id, in its letter case too, or remove it from itemref.",
	}
	itemrefRedundant = &Rule{
		Name: "itemref-redundant", Severity: Error, general: noWord,
		Summary: "An itemref reaches an element twice.",
		Help:    "Remove from itemref what the item reaches anyway.",
	}
	itemrefLoop = &Rule{
		Name: "itemref-loop", Severity: Error,
		Summary: "Items contain each other through itemref.",
		Help:    "Remove one itemref, and link back with itemid and a link element.",
	}
	missingItemscope = &Rule{
		Name: "missing-itemscope", Severity: Error, general: withoutID, excusable: true,
		Summary: "An itemtype, itemid or itemref on an element that is no item.",
		Help:    "Add itemscope to the element, or remove the other attribute.",
	}
	missingItemtype = &Rule{
		Name: "missing-itemtype", Severity: Error, general: noWord,
		Summary: "An itemid on an item that has no type.",
		Help:    "Add itemtype, or remove itemid.",
	}
	invalidItemtype = &Rule{
		Name: "invalid-itemtype", Severity: Error,
		Summary: "An itemtype that is empty or relative.",
		Help:    "Give the type's whole URL, such as https://schema.org/Product.",
	}
	emptyItemprop = &Rule{
		Name: "empty-itemprop", Severity: Error,
		Summary: "An itemprop with no name in it.",
		Help:    "Name the property, or remove the attribute.",
	}
	attributeConflict = &Rule{
		Name: "attribute-conflict", Severity: Error,
		Summary: "An itemprop beside name on a meta, or beside rel on a link.",
		Help:    "Use one element for each of the two attributes.",
	}
	unparsableURL = &Rule{
		Name: "unparsable-url", Severity: Error, general: firstWord,
		Summary: "A URL that does not parse.",
		Help:    "Correct the URL's host and port.",
	}
	missingValue = &Rule{
		Name: "missing-value", Severity: Error, excusable: true,
		Summary: "An element without the attribute that its value comes from.",
		Help:    "Add the attribute, or move itemprop to the element that has the value.",
	}
	misnested = &Rule{
		Name: "misnested", Severity: Error,
		Summary: "Misnested tags that clone a property or move it out of its item.",
		Help:    "Close elements in the order they were opened, and keep blocks out of paragraphs.",
	}
	jsonldInvalid = &Rule{
		Name: "jsonld-invalid", Severity: Error, costly: true,
		Summary: "JSON-LD that cannot be read.",
		Help:    "Write the block with a JSON library, not a text template.",
	}
	jsonldRepaired = &Rule{
		Name: "jsonld-repaired", Severity: Error, excusable: true,
		Summary: "JSON-LD that can be read only after a repair.",
		Help:    "Most consumers make no repairs. Write the block with a JSON library.",
	}
	required = &Rule{
		Name: "required", Severity: Error,
		Summary: "A page lacks an item or a field that was required of it.",
		Help:    "Restore the markup, or change the requirement.",
	}
	richResultRequired = &Rule{
		Name: "rich-result-required", Severity: Error, costly: true,
		Summary: "An item lacks what a rich result requires.",
		Help:    "Add the property, or mend its value. Until then the item does not get that result.",
	}
	richResultLost = &Rule{
		Name: "rich-result-lost", Severity: Error,
		Summary: "A page no longer qualifies for a rich result that its baseline records.",
		Help:    "Restore the markup, or accept the loss with --update-baseline.",
	}
	mainThingLost = &Rule{
		Name: "main-thing-lost", Severity: Error,
		Summary: "A page is no longer about a thing of the type that its baseline records.",
		Help:    "Restore the markup, or accept the loss with --update-baseline.",
	}
	jsonldContext = &Rule{
		Name: "jsonld-context", Severity: Warning,
		Summary: "A JSON-LD context that is missing, unknown or invalid.",
		Help:    "Use https://schema.org as the context, unless another vocabulary is meant.",
	}
	jsonldKeyword = &Rule{
		Name: "jsonld-keyword", Severity: Warning,
		Summary: "A key that starts with @ and is no keyword of JSON-LD.",
		Help:    "Keywords are in lower case, and a property's name has no @.",
	}
	duplicateKey = &Rule{
		Name: "duplicate-key", Severity: Warning,
		Summary: "A key that one JSON object has twice.",
		Help:    "Give the key once, with an array if it has several values.",
	}
	scriptType = &Rule{
		Name: "script-type", Severity: Warning,
		Summary: "JSON-LD in a script element of another type.",
		Help:    "Give the element the type application/ld+json.",
	}
	dataVocabulary = &Rule{
		Name: "data-vocabulary", Severity: Warning,
		Summary: "A type of data-vocabulary.org, which search engines no longer read.",
		Help:    "Use the type of schema.org that replaced it.",
	}
	missingType = &Rule{
		Name: "missing-type", Severity: Warning,
		Summary: "An item that has properties of schema.org but no type.",
		Help:    "Give the item a type, so that consumers know what it is.",
	}
	unknownType = &Rule{
		Name: "unknown-type", Severity: Warning,
		Summary: "A type that schema.org does not have, or spells otherwise.",
		Help:    "Choose a type from https://schema.org/docs/full.html, and keep its letter case.",
	}
	unknownProperty = &Rule{
		Name: "unknown-property", Severity: Warning,
		Summary: "A property that schema.org does not have, or spells otherwise.",
		Help:    "Use one of the type's properties, or a whole URL for one of your own.",
	}
	wrongDomain = &Rule{
		Name: "wrong-domain", Severity: Warning,
		Summary: "A property on a type that does not have it.",
		Help:    "Move the property to an item of a type that has it.",
	}
	wrongRange = &Rule{
		Name: "wrong-range", Severity: Warning,
		Summary: "A value of a type that its property does not take.",
		Help:    "Give an item of one of the types that schema.org lists for the property.",
	}
	superseded = &Rule{
		Name: "superseded", Severity: Warning,
		Summary: "A term that schema.org has replaced.",
		Help:    "Write the term that replaced it.",
	}
	danglingID = &Rule{
		Name: "dangling-id", Severity: Warning,
		Summary: "A reference to an identifier that no item of the page has.",
		Help:    "Describe the item in the same page, or correct the identifier.",
	}
	invalidURL = &Rule{
		Name: "invalid-url", Severity: Warning, general: firstWord,
		Summary: "A URL that parses, but is not valid.",
		Help:    "Write the URL with its scheme, and percent-encode spaces and the like.",
	}
	invalidValue = &Rule{
		Name: "invalid-value", Severity: Warning,
		Summary: "A value that is not the date, number, URL or other form that is expected.",
		Help:    "Write dates and durations in ISO 8601, numbers in digits, and members as URLs.",
	}
	emptyValue = &Rule{
		Name: "empty-value", Severity: Warning,
		Summary: "A property whose value is empty.",
		Help:    "Fill the value in, or leave the property out when there is none.",
	}
	placeholder = &Rule{
		Name: "placeholder", Severity: Warning,
		Summary: "A value that stands where a template had none.",
		Help:    "Render the template before the page is served, and check the variable's name.",
	}
	invalidPrice = &Rule{
		Name: "invalid-price", Severity: Warning,
		Summary: "A price that is not a plain number.",
		Help:    "Write digits with a full stop for decimals, and give the currency apart.",
	}
	invalidCurrency = &Rule{
		Name: "invalid-currency", Severity: Warning,
		Summary: "A currency that is not an ISO 4217 code.",
		Help:    "Write three capital letters, such as EUR.",
	}
	invalidRating = &Rule{
		Name: "invalid-rating", Severity: Warning,
		Summary: "A rating that is not a number, or is outside its scale.",
		Help:    "Give bestRating and worstRating unless the scale is from 1 to 5.",
	}
	invalidCount = &Rule{
		Name: "invalid-count", Severity: Warning,
		Summary: "A count that is negative or not whole, or an average of no ratings.",
		Help:    "Write a whole number, and leave aggregateRating out until there is a rating.",
	}
	invalidGTIN = &Rule{
		Name: "invalid-gtin", Severity: Warning,
		Summary: "A GTIN or ISBN of the wrong length, or with a wrong check digit.",
		Help:    "Copy the digits under the barcode. A shop's own number belongs in sku.",
	}
	invalidPosition = &Rule{
		Name: "invalid-position", Severity: Warning,
		Summary: "List positions that are not distinct whole numbers from 1.",
		Help:    "Number the elements of a list 1, 2, 3 and so on.",
	}
	reversedRange = &Rule{
		Name: "reversed-range", Severity: Warning,
		Summary: "An end that comes before its start.",
		Help:    "Correct one of the two values, or swap them.",
	}
	monthsForMinutes = &Rule{
		Name: "months-for-minutes", Severity: Warning,
		Summary: "A duration in months where minutes are likely meant.",
		Help:    "Put a T before hours and minutes: PT30M is half an hour, and P30M is 30 months.",
	}
	encodingDoubt = &Rule{
		Name: "encoding-doubt", Severity: Warning,
		Summary: "A page with items that may not be in the encoding that it is read in.",
		Help:    "Save the page as UTF-8, and declare that in a meta element at its start.",
	}
	nonstandard = &Rule{
		Name: "nonstandard", Severity: Warning,
		Summary: "Markup that only a lenient reader understands.",
		Help:    "Keep to what the HTML standard defines for microdata.",
	}
	richResultIneligible = &Rule{
		Name: "rich-result-ineligible", Severity: Warning, costly: true,
		Summary: "An item misses a rich result that it may not be meant for.",
		Help:    "If the page should get that result, add what the message names.",
	}
	richResultRecommended = &Rule{
		Name: "rich-result-recommended", Severity: Warning,
		Summary: "An item lacks properties that are recommended for a rich result.",
		Help:    "Add those for which the page has a value. The item gets the result without them.",
	}
	richResultRetired = &Rule{
		Name: "rich-result-retired", Severity: Warning,
		Summary: "Markup for a rich result that is no longer shown.",
		Help:    "The markup does no harm. Keep it only if something else reads it.",
	}
	missingZone = &Rule{
		Name: "missing-time-zone", Severity: Warning, since: 3,
		Summary: "A time of publication with no offset from UTC.",
		Help:    "End the time in its offset, such as +02:00, or in Z for UTC.",
	}
	noindex = &Rule{
		Name: "noindex", Severity: Warning, since: 3,
		Summary: "A page with markup for rich results that keeps search engines from showing them.",
		Help:    "Remove noindex from the robots meta element or header before the page goes live.",
	}
	markupInScript = &Rule{
		Name: "markup-in-script", Severity: Warning, since: 3,
		Summary: "JSON-LD that only a script adds to the page.",
		Help:    "Put the JSON-LD in the HTML that the server sends, or check the rendered page.",
	}
	conflictingValues = &Rule{
		Name: "conflicting-values", Severity: Warning, since: 3,
		Summary: "One thing with different prices, currencies or availability in two syntaxes.",
		Help:    "Write both from the same data, or remove one.",
	}

	// tooMany cannot be configured. It takes the severity of the worst that it stands for.
	tooMany = &Rule{
		Name: "too-many-messages", Severity: Warning,
		Summary: "The page has more messages than are shown.",
		Help:    "Mend those that are shown, or raise --max-messages.",
	}
)
