package lexical

import (
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// A currencyUnit is a currency as it stands beside an amount.
type currencyUnit struct {
	written bool
	code    string // "" for a sign that several currencies share
}

// ReadCurrency reads an ISO 4217 code in any letter case, or a sign that only one currency has, such as "€" or "R$".
func ReadCurrency(text string) Reading {
	unit := currencyOf(strings.ToUpper(fold(text)))
	if unit.code == "" {
		return Reading{Ambiguous: unit.written}
	}
	return Reading{Text: unit.code, Datatype: String}
}

// currencyOf takes a code only in capitals, since "all", "top" and "try" are words.
func currencyOf(text string) currencyUnit {
	if isCurrencyCode(text) {
		return currencyUnit{written: true, code: text}
	}
	sign := strings.ToLower(strings.TrimSuffix(text, "."))
	if code := currencyOfSign(sign); code != "" {
		return currencyUnit{written: true, code: code}
	}
	return currencyUnit{written: isAmong(sign, "$ ¥ ￥ c$ kr rs ₨ r 元 lei руб р ريال ﷼ dollar dollars peso pesos")}
}

func isCurrencyCode(text string) bool {
	if len(text) != 3 || span(text, func(c byte) bool { return c-'A' < 26 }) != 3 || text == "XXX" {
		return false
	}
	_, err := currency.ParseISO(text)
	return err == nil || isAmong(text, "MRU SLE UYW VED VES XCG ZWG") // these are newer than the library's list
}

func currencyOfSign(sign string) string {
	switch sign {
	case "€", "eur", "euro", "euros":
		return "EUR"
	case "£", "￡", "gbp":
		return "GBP"
	case "us$", "us $", "$us", "u$s", "usd":
		return "USD"
	case "ca$", "ca $", "can$", "cdn$", "c $":
		return "CAD"
	case "a$", "au$", "au $":
		return "AUD"
	case "nz$", "nz $":
		return "NZD"
	case "hk$", "hk $":
		return "HKD"
	case "s$", "sg$":
		return "SGD"
	case "nt$", "nt $":
		return "TWD"
	case "mx$", "mex$":
		return "MXN"
	case "r$":
		return "BRL"
	case "円", "jp¥":
		return "JPY"
	case "rmb", "cn¥":
		return "CNY"
	case "₩", "￦", "원":
		return "KRW"
	case "₹":
		return "INR"
	case "₽":
		return "RUB"
	case "₴", "грн":
		return "UAH"
	case "₺", "tl":
		return "TRY"
	case "₪":
		return "ILS"
	case "₫", "đ", "vnđ":
		return "VND"
	case "฿", "บาท":
		return "THB"
	case "₱":
		return "PHP"
	case "₦":
		return "NGN"
	case "₸":
		return "KZT"
	case "৳":
		return "BDT"
	case "zł":
		return "PLN"
	case "kč":
		return "CZK"
	case "ft":
		return "HUF"
	case "лв":
		return "BGN"
	case "rp":
		return "IDR"
	case "rm":
		return "MYR"
	case "sfr":
		return "CHF"
	case "ر.س":
		return "SAR"
	case "د.إ":
		return "AED"
	}
	return ""
}

// decimals returns how many digits the currency's prices have after the decimal mark, in daily use.
func (u currencyUnit) decimals() int {
	if isAmong(u.code, "ARS COP HUF IDR KZT PKR TWD") { // their coins for fractions are out of use
		return 0
	}
	unit, err := currency.ParseISO(u.code)
	if err != nil {
		return 2
	}
	scale, _ := currency.Standard.Rounding(unit)
	return scale
}

func isCurrencyRune(r rune) bool { return isWordRune(r) || unicode.Is(unicode.Sc, r) }

// cutLastCurrency cuts a currency off the end of text. It may be in two parts, as in "US $" and "CAD $".
func cutLastCurrency(text string) (rest string, unit currencyUnit) {
	trimmed := strings.TrimRight(text, " \n.")
	if whole := currencyOf(trimmed); whole.code != "" { // which may have points in it
		return "", whole
	}
	rest = strings.TrimRightFunc(trimmed, isCurrencyRune)
	last := trimmed[len(rest):]
	unit = currencyOf(last)
	if !unit.written {
		// The sign may be joined to a code or a label, as in "USD$".
		rest = strings.TrimRightFunc(trimmed, unicode.IsSymbol)
		unit = currencyOf(trimmed[len(rest):])
	}
	if !unit.written {
		return text, unit
	}
	if unit.code == "" {
		spaced := strings.TrimSuffix(rest, " ")
		earlier := strings.TrimRightFunc(spaced, isWordRune)
		for _, name := range []string{trimmed[len(earlier):], spaced[len(earlier):]} {
			if named := currencyOf(name); named.code != "" {
				return earlier, named
			}
		}
	}
	return rest, unit
}

// cutFirstCurrency cuts a currency off the start of text. It may be in two parts, as in "$ CAD".
func cutFirstCurrency(text string) (unit currencyUnit, rest string) {
	trimmed := strings.TrimLeft(text, " \n")
	if whole := currencyOf(trimmed); whole.written { // which may have points in it
		return whole, ""
	}
	rest = strings.TrimLeftFunc(trimmed, isCurrencyRune)
	unit = currencyOf(trimmed[:len(trimmed)-len(rest)])
	if !unit.written {
		return unit, text
	}
	c := cursor(rest)
	if unit.code == "" && c.skip(' ') {
		if code := c.word(); isCurrencyCode(code) {
			return currencyUnit{written: true, code: code}, string(c)
		}
	}
	return unit, rest
}
