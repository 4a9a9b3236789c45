package lexical

import (
	"strings"
	"unicode/utf8"
)

// ReadPrice is [ReadAmount] for text that is known to be money. The code of the currency that it is offered in,
// or "", counts as a sign beside the number. A sign or a word that is not known does not cost the amount.
func ReadPrice(text string, notation Notation, offeredIn string) (amount Reading, currency string) {
	notation = notationIn(offeredIn, notation, text)
	amount, currency = ReadAmount(text, notation)
	if amount.OK() || amount.Ambiguous {
		return amount, currency
	}
	before, numeral, after := cutNumeral(fold(text))
	before = strings.TrimSpace(before)
	after = strings.TrimSpace(withoutBlankCents(after))
	hasOneWord := (before == "") != (after == "")
	if !hasOneWord || !mayBeCurrency(before+after) || changesValue(after) {
		return Reading{}, ""
	}
	return readNumeral(numeral, notation), ""
}

// notPrices are the words beside a number that make it a saving, a former price, a bound, a count or a measure.
const notPrices = "save saving off discount was rrp msrp uvp statt sparen under over max ships shipping tax vat " +
	"x pcs pc pack items left sold sizes colors colours offers points pts stars reviews no sku " +
	"g kg mg lb lbs oz l ml cl cm mm in inch ft day days week weeks month months year years"

func mayBeCurrency(word string) bool {
	const longest = 8
	isSign := func(r rune) bool { return isCurrencyRune(r) || r == '.' || r == '/' }
	isShortWord := utf8.RuneCountInString(word) <= longest && strings.TrimFunc(word, isSign) == ""
	return isShortWord && strings.ContainsFunc(word, isCurrencyRune) && !isAmong(strings.Trim(word, "."), notPrices)
}

// leadingCurrencies are those that are written before the number, with commas between its thousands.
const leadingCurrencies = "USD GBP CAD AUD NZD SGD HKD CNY INR MXN MYR PHP THB ILS AED SAR QAR EGP NGN KES BDT LKR"

// notationIn settles "1,299" and "14.990" by the currency of their offer.
func notationIn(code string, notation Notation, text string) Notation {
	if code == "" {
		return notation
	}
	unit := currencyUnit{written: true, code: code}
	isMachineDecimal := notation == Machine && strings.Contains(text, ".")
	isOpen := notation == Machine || notation == Unsettled
	switch {
	case unit.decimals() == 0:
		return whole
	case isMachineDecimal || !isOpen:
		return notation
	}
	return notationBeside(unit, isAmong(code, leadingCurrencies), text)
}
