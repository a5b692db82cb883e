package units

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known word, a unit or any other name, that typed is most likely a
// slip for. It returns "" if none is near. Letter case is ignored.
func Closest(typed string, known []string) string {
	if len(typed) > maxText {
		return ""
	}
	typed = strings.ToLower(typed)
	best, bestDistance := "", min(len(typed)/2, 3)+1
	for _, word := range known {
		d := levenshtein.ComputeDistance(typed, strings.ToLower(word))
		// In a tie, a word of the same length wins: two letters were probably swapped.
		if d < bestDistance || d == bestDistance && best != "" && len(word) == len(typed) && len(best) != len(typed) {
			best, bestDistance = word, d
		}
	}
	return best
}
