package lexical

import (
	"strings"
	"unicode/utf8"
)

// monthNames has each month in English, German, French, Spanish, Portuguese, Italian, Dutch, the Scandinavian
// languages, Indonesian, Turkish and Russian. A name that starts another of the same month is left out.
var monthNames = [12]string{
	"january januari jänner janvier enero janeiro gennaio ocak января январь",
	"february februari février fevrier febrero fevereiro febbraio şubat февраля февраль",
	"march märz mrz mars marzo março maart mrt marts maret марта",
	"aprile avril abril nisan апреля апрель",
	"mayo maio maggio mei maj mayıs мая май",
	"june junio juin junho giugno haziran июня июнь",
	"july julio juillet julho luglio temmuz июля июль",
	"augustus augusti août aout agosto agustus ağustos августа",
	"september septembre septiembre setiembre setembro settembre eylül сентября сентябрь",
	"october oktober octobre octubre outubro ottobre ekim октября октябрь",
	"november novembre noviembre novembro kasım ноября ноябрь",
	"december dezember décembre decembre diciembre dezembro dicembre desember aralık декабря декабрь",
}

// monthNamed returns the month, from 1, that a word of three letters or more names or abbreviates, or 0.
func monthNamed(word string) int {
	if utf8.RuneCountInString(word) < 3 {
		return 0
	}
	word = strings.ToLower(word)
	found := 0
	for i, names := range monthNames {
		if !startsAWord(names, word) {
			continue
		}
		if found != 0 {
			return 0 // "jui" starts two French months
		}
		found = i + 1
	}
	return found
}

func startsAWord(list, prefix string) bool {
	return strings.HasPrefix(list, prefix) || strings.Contains(list, " "+prefix)
}
