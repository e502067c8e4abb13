package keys

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"
)

// IsExpiringJWT reports whether a text is a JWT that has expired or, if it says when it was
// issued, is in the last third of its life. It verifies no signature.
func IsExpiringJWT(text string, now time.Time) bool {
	if !strings.HasPrefix(text, "eyJ") || strings.Count(text, ".") != 2 {
		return false
	}
	payload, err := base64.RawURLEncoding.DecodeString(strings.Split(text, ".")[1])
	if err != nil {
		return false
	}
	var claims struct {
		IssuedAt float64 `json:"iat"`
		Expires  float64 `json:"exp"`
	}
	if json.Unmarshal(payload, &claims) != nil || claims.Expires == 0 {
		return false
	}
	end := claims.Expires
	if claims.IssuedAt != 0 {
		end -= (claims.Expires - claims.IssuedAt) / 3
	}
	return float64(now.Unix()) >= end
}
