package keys

import (
	"encoding/base64"
	"testing"
	"time"
)

func TestIsExpiringJWT(t *testing.T) {
	jwt := func(claims string) string {
		return "eyJhbGciOiJIUzI1NiJ9." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + ".c2lnbmF0dXJl"
	}
	now := time.Unix(1000, 0)
	for name, tc := range map[string]struct {
		text string
		want bool
	}{
		"Expired":          {jwt(`{"exp": 999}`), true},
		"Valid":            {jwt(`{"exp": 1001}`), false},
		"InItsLastThird":   {jwt(`{"iat": 800, "exp": 1100}`), true},
		"InItsSecondThird": {jwt(`{"iat": 801, "exp": 1101}`), false},
		"NeverExpires":     {jwt(`{"iat": 1}`), false},
		"ClaimsAreNoJSON":  {jwt(`exp: 1`), false},
		"NoJWT":            {"db.example.org", false},
	} {
		if got := IsExpiringJWT(tc.text, now); got != tc.want {
			t.Errorf("%s: want %t, got %t", name, tc.want, got)
		}
	}
}
