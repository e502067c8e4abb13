package scan

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// readsAsWords reports whether s is mostly words that can be spoken. A number, a
// symbol and any other letter count against it.
func readsAsWords(s string) bool {
	if s == strings.ToUpper(s) {
		s = strings.ToLower(s)
	}
	spoken, rest := 0, 0
	for p := range pieces(s) {
		switch {
		case len(p) >= 3 && canBeSpoken(strings.ToLower(p)):
			spoken += len(p)
		case lower(p[len(p)-1]):
			rest += len(p)
		default:
			rest++
		}
	}
	return spoken >= 2*rest || strings.Trim(s, "0123456789.") == ""
}

// pieces yields each word, number and other sign of s, and leaves out separators. A capital starts a word.
func pieces(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			_, end := utf8.DecodeRuneInString(s)
			continues := lower
			if digit(s[0]) {
				continues = digit
			}
			for alphanumeric(s[0]) && end < len(s) && continues(s[end]) {
				end++
			}
			if strings.IndexByte(" ._/:-", s[0]) < 0 && !yield(s[:end]) {
				return
			}
			s = s[end:]
		}
	}
}

// canBeSpoken is true of "postgres", and false of "xkcd" and "aqbe". The word is in lower case.
func canBeSpoken(word string) bool {
	if !strings.ContainsAny(word, "aeiou") || !beginsLikeWord(word) {
		return false
	}
	const mostInARow = 4
	for start, end := range runs(word, consonant) {
		if end-start > mostInARow {
			return false
		}
	}
	for i := 1; i < len(word); i++ {
		if hardlyEverMeet(word[i-1], word[i]) {
			return false
		}
	}
	return true
}

func consonant(c byte) bool             { return !oneOf(c, "aeiouy") }
func oneOf(c byte, letters string) bool { return strings.IndexByte(letters, c) >= 0 }

// beginsLikeWord is true of "strong", "knot" and "blue", and false of "bt" and "schw".
func beginsLikeWord(word string) bool {
	const mostAtStart = 3
	consonants := strings.IndexAny(word, "aeiouy")
	switch {
	case consonants > mostAtStart:
		return false
	case consonants < 2, word[0] == 's':
		return true
	case word[0] == 'k':
		return oneOf(word[1], "hlrn")
	}
	return oneOf(word[1], "hlrw")
}

func hardlyEverMeet(first, second byte) bool {
	switch {
	case first == 'q':
		return !oneOf(second, "ul") // As in queue and mysql.
	case oneOf(first, "jvz"):
		return consonant(second) && second != 'z'
	case oneOf(second, "xj"):
		return !oneOf(first, "aeiounr")
	}
	return false
}
