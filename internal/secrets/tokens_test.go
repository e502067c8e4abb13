package secrets

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// FuzzTokens checks that a record reads back as it was written.
func FuzzTokens(f *testing.F) {
	for _, text := range []string{"", "2026-01-01 10:00", "a=1, b=2\r\n", "1,a=2", "1,2", "a=", "=1", "a=1,a=2", "a=b=c"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, err := parseTokens(text)
		if err != nil {
			return
		}
		got, err := parseTokens(want.String())
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(tokens{})); err != nil || diff != "" {
			t.Errorf("%v, -want +got:\n%s", err, diff)
		}
	})
}
