package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/limits"
)

var (
	wordOrSigns = regexp.MustCompile(`[a-zA-Z0-9]+|[^a-zA-Z0-9]+`)
	// Clouds draw their IDs from digits, from lower-case hex, or from capitals and digits.
	drawnWords = []*regexp.Regexp{
		regexp.MustCompile(`^[0-9]+$`),
		regexp.MustCompile(`^[0-9a-f]{4,}$`),
		regexp.MustCompile(`^[0-9A-Z]{8,}$`),
	}
)

// longestID is that of an ARN.
const longestID = 2048

// hasShapeOfID reports whether a rendered name may be another ID of the sort that the provider has chosen.
//
//	ID                       another ID               a name
//	vpc-0a1b2c3d             vpc-09f8e7d6c5b4a3921    vpc-main
//	Z04217381MDEM            Z1D633PJN98FT9           example.org
//	arn:aws:sns:eu:1:orders  arn:aws:sns:eu:1:audit   orders
func hasShapeOfID(call *limits.Call, name, id string) bool {
	call.Checkpoint()
	if len(name) > longestID || len(id) > longestID {
		return false
	}
	if parents := countParents(id); parents >= 3 {
		return countParents(name) == parents
	}
	return slices.EqualFunc(wordOrSigns.FindAllString(name, -1), wordOrSigns.FindAllString(id, -1), mayBeDrawnAlike)
}

// countParents is for IDs that are paths, such as ARNs and those of Azure and GCP.
func countParents(id string) int { return strings.Count(id, "/") + strings.Count(id, ":") }

func mayBeDrawnAlike(a, b string) bool {
	if a == b {
		return true
	}
	if len(a) == len(b) && hasDigit(a) && hasDigit(b) {
		return true
	}
	return slices.ContainsFunc(drawnWords, func(word *regexp.Regexp) bool { return word.MatchString(a) && word.MatchString(b) })
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }
