package lexical

import "strings"

// ReadAmount reads a sum of money, such as "1.299,00 €", "CHF 1'299.–" or "Price: $5 each". It also returns the
// ISO 4217 code of the currency, where a code or a sign of only one currency is written.
func ReadAmount(text string, notation Notation) (amount Reading, currency string) {
	if plain := readPlain(text, notation); plain.OK() {
		return plain, ""
	}
	before, numeral, after := cutNumeral(fold(text))
	before, minusAfterSign := strings.CutSuffix(before, "-")
	label, leading := cutLastCurrency(before)
	trailing, remark := cutFirstCurrency(withoutBlankCents(after))
	if trailing.written && len(remark) == 2 && span(remark, isDigit) == 2 && !strings.Contains(after, " ") {
		numeral += "," + remark // as in "19€99"
		remark = ""
	}
	if hasDigit(remark) {
		return ambiguous, ""
	}
	unit := leading
	if unit.code == "" && trailing.written {
		unit = trailing
	}
	if trailing.code != "" && trailing.code != unit.code {
		return ambiguous, ""
	}
	negative := minusAfterSign || label == "-"
	label = strings.TrimSpace(label)
	isLabelled := label == "" || label == "+" || leading.written || trailing.written || strings.HasSuffix(label, ":")
	if !isLabelled || !isRemark(remark, trailing.written) {
		return Reading{}, ""
	}
	isOpen := notation == Machine || notation == Unsettled
	if unit.written && (isOpen || unit.decimals() == 0) {
		notation = notationBeside(unit, leading.written, numeral)
	}
	amount = signed(readNumeral(numeral, notation), negative)
	if !amount.OK() {
		return amount, ""
	}
	return amount, unit.code
}

// withoutBlankCents removes the dash of "12,-", and a mark with nothing after it.
func withoutBlankCents(after string) string {
	c := cursor(after)
	if c.skipAny(".,:") && !c.atDigit() {
		c.skipAll("-")
		return string(c)
	}
	return after
}

// isRemark reports whether what follows an amount leaves its value alone, as "each" does and "million" does not.
// A word that multiplies stands before the currency, so anything may come after that.
func isRemark(text string, afterCurrency bool) bool {
	c := cursor(text)
	c.skipAll(" \n*.")
	return afterCurrency || c == "" || c.skipAny("/(") ||
		isAmong(c.word(), "each ea per only inc incl including ex excl excluding")
}

// notationBeside settles "$1,299" and "1.299 €". Those who put the currency first mostly group with
// commas, and those who put it last with points. The other two pairings are left unsettled.
func notationBeside(unit currencyUnit, leads bool, numeral string) Notation {
	switch decimals := unit.decimals(); {
	case decimals == 0:
		return whole
	case decimals == 3:
		return DecimalPoint
	case leads == strings.Contains(numeral, ","):
		return whole
	}
	return Unsettled
}
