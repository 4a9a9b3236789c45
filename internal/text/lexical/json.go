package lexical

import (
	"math"
	"strconv"
	"strings"
)

// JSONNumber returns a JSON number as RDF spells it, and its datatype. The given datatype may be "".
//
// https://www.w3.org/TR/json-ld11-api/#data-round-tripping
func JSONNumber(text, given string) (form, datatype string) {
	f, err := strconv.ParseFloat(text, 64)
	mayBeInteger := given != Double
	switch {
	case mayBeInteger && err == nil && f == 0:
		return "0", Integer
	case mayBeInteger && Number(text) == Integer:
		return text, Integer // with every digit, however long
	case err != nil:
		return text, Double
	case mayBeInteger && f == math.Trunc(f) && math.Abs(f) < 1e21:
		return strconv.FormatFloat(f, 'f', 0, 64), Integer
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'E', 15, 64), "E")
	mantissa = strings.TrimRight(mantissa, "0")
	if strings.HasSuffix(mantissa, ".") {
		mantissa += "0"
	}
	power, _ := strconv.Atoi(exponent)
	return mantissa + "E" + strconv.Itoa(power), Double
}
