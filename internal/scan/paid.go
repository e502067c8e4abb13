package scan

import (
	"regexp"
	"strings"

	"github.com/functionpreserve/function-preserve/internal/budget"
)

// find returns the first match in the rest of a string. It pays for what the expression
// reads, which is usually little and may be all.
func find(b *budget.Budget, re *regexp.Regexp, rest string) []int {
	r := &paidReader{budget: b}
	r.Reset(rest)
	return re.FindReaderIndex(r)
}

type paidReader struct {
	strings.Reader

	budget *budget.Budget
}

func (r *paidReader) ReadRune() (rune, int, error) {
	r.budget.Spend(2 * budget.Regexp)
	return r.Reader.ReadRune()
}
