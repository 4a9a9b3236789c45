package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// The rule about product codes that have a check digit.

func (c *checker) checkGTIN(s slot) {
	lengths := []int{8, 12, 13, 14}
	wanted := "8, 12, 13 or 14 digits"
	if length, err := strconv.Atoi(strings.TrimPrefix(s.property.Name, "gtin")); err == nil {
		lengths = []int{length}
		wanted = fmt.Sprintf("%d digits", length)
	} else if weburl.IsHTTP(s.text) {
		return // a GS1 Digital Link
	}
	switch {
	case s.isItem():
	case !isDigits(s.text) || !slices.Contains(lengths, len(s.text)):
		c.reject(invalidGTIN, s, func() words {
			fix := "copy the digits under the barcode, or use sku for a number of your own"
			if slices.Contains([]int{8, 12, 13, 14}, len(s.text)) && isDigits(s.text) && isSoundGTIN(s.text) {
				fix = fmt.Sprintf(`use the property "gtin%d"`, len(s.text))
			}
			return c.rewrite(s, wanted, "", fix)
		})
	case !isSoundGTIN(s.text):
		c.reject(invalidGTIN, s, s.checkDigitWords)
	}
}

// https://www.gs1.org/services/how-calculate-check-digit-manually
func isSoundGTIN(digits string) bool {
	sum := 0
	for i := range len(digits) {
		weight := 1 + 2*(i%2)
		sum += weight * int(digits[len(digits)-1-i]-'0')
	}
	return sum%10 == 0
}

func (c *checker) checkISBN(s slot) {
	const old, current = 10, 13
	code := strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(s.text))
	isOld := len(code) == old && isDigits(strings.TrimSuffix(code, "X"))
	isCurrent := len(code) == current && isDigits(code)
	switch {
	case s.isItem():
	case !isOld && !isCurrent:
		c.reject(invalidGTIN, s, func() words { return c.rewrite(s, "10 or 13 digits", "", "give the number alone") })
	case isOld && !isSoundOldISBN(code), isCurrent && !isSoundGTIN(code):
		c.reject(invalidGTIN, s, s.checkDigitWords)
	}
}

func isSoundOldISBN(code string) bool {
	sum := 0
	for i := range len(code) {
		digit := min(int(code[i]-'0'), 10) // X is ten
		sum += (len(code) - i) * digit
	}
	return sum%11 == 0
}

func (s slot) checkDigitWords() words {
	return words{
		fmt.Sprintf("the %s %s has a wrong check digit", s.property.Name, quote(s.text)),
		"consumers cannot match the product by it",
		"look for a mistyped digit, or use sku for a number of your own",
	}
}
