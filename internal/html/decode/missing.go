package decode

import "unicode/utf8"

// The characters that the Encoding standard has and golang.org/x/text lacks.
// A test under integration/ compares every pair of bytes with Chromium.

const privateUse = 0xE000

// missingJapanese knows Shift_JIS's user-defined rows, where mobile carriers put their emoji.
//
// https://encoding.spec.whatwg.org/#shift_jis-decoder
func missingJapanese(lead, trail byte) rune {
	if lead < 0xF0 || lead > 0xF9 || trail < 0x40 || trail == 0x7F || trail > 0xFC {
		return 0
	}
	return privateUse + rune(lead-0xF0)*188 + column(trail)
}

// missingChinese knows gb18030's three user-defined areas, and what its 2005 and 2022 editions added.
func missingChinese(lead, trail byte) rune {
	switch upper := 0xA1 <= trail && trail <= 0xFE; {
	case upper && 0xAA <= lead && lead <= 0xAF:
		return privateUse + rune(lead-0xAA)*94 + rune(trail-0xA1)
	case upper && 0xF8 <= lead:
		return 0xE234 + rune(lead-0xF8)*94 + rune(trail-0xA1)
	case 0xA1 <= lead && lead <= 0xA7 && 0x40 <= trail && trail <= 0xA0 && trail != 0x7F:
		return 0xE4C6 + rune(lead-0xA1)*96 + column(trail)
	}
	for _, c := range laterChinese {
		if c.code == uint16(lead)<<8|uint16(trail) {
			return c.character
		}
	}
	if 0x40 <= trail && trail < 0x7F {
		return utf8.RuneError // the code is unassigned, but its second byte is still a part of it
	}
	return 0
}

var laterChinese = [...]struct {
	code      uint16
	character rune
}{
	{0xA6D9, 0xFE10}, {0xA6DA, 0xFE12}, {0xA6DB, 0xFE11}, {0xA6DC, 0xFE13}, {0xA6DD, 0xFE14},
	{0xA6DE, 0xFE15}, {0xA6DF, 0xFE16}, {0xA6EC, 0xFE17}, {0xA6ED, 0xFE18}, {0xA6F3, 0xFE19},
	{0xA8BC, 0x1E3F}, {0xFE59, 0x9FB4}, {0xFE61, 0x9FB5}, {0xFE66, 0x9FB6}, {0xFE67, 0x9FB7},
	{0xFE6D, 0x9FB8}, {0xFE7E, 0x9FB9}, {0xFE90, 0x9FBA}, {0xFEA0, 0x9FBB},
}

// column numbers the trail bytes from 0x40 on, of which DEL is not one.
func column(trail byte) rune {
	if trail > 0x7F {
		return rune(trail - 0x41)
	}
	return rune(trail - 0x40)
}
