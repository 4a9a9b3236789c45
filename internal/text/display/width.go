package display

import (
	"github.com/rivo/uniseg"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Width returns the columns that a line with no control characters takes in a terminal.
func Width(line string) int {
	plain := plainLength(line)
	return plain + uniseg.StringWidth(line[plain:])
}

// Prefix returns the longest start of such a line that fits a width, in whole characters as a person sees them.
func Prefix(line string, width int) string {
	end := min(plainLength(line), max(width, 0))
	width -= end
	for state := -1; end < len(line); {
		character, _, columns, next := uniseg.FirstGraphemeClusterInString(line[end:], state)
		if columns > width {
			break
		}
		end += len(character)
		width -= columns
		state = next
	}
	return line[:end]
}

// Without returns such a line less the fewest characters at its start that take at least a width.
func Without(line string, width int) string {
	rest := line[len(Prefix(line, width-1)):]
	_, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
	return rest
}

// plainLength returns how many bytes at the start are each a column. That is the ASCII, less a
// last letter that a mark could follow. Package uniseg would take a hundred times as long over them.
func plainLength(line string) int {
	length := scan.ASCIILength([]byte(line))
	if length < len(line) {
		return max(length-1, 0)
	}
	return length
}
