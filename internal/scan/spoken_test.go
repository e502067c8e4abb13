package scan

import "testing"

func TestCanBeSpoken(t *testing.T) {
	for want, words := range map[bool][]string{
		true:  {"postgres", "strong", "knot", "blue", "queue", "sqlite", "pizza", "linux", "inject", "length"},
		false: {"xkcd", "myth", "2024", "btea", "schwa", "kpop", "angstpa", "aqbe", "avte", "abxe"},
	} {
		for _, word := range words {
			if got := canBeSpoken(word); got != want {
				t.Errorf("canBeSpoken(%q): want %t, got %t", word, want, got)
			}
		}
	}
}
