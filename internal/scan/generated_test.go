package scan

import (
	"math/rand/v2"
	"testing"
)

func TestFewRandomValuesAreWeak(t *testing.T) {
	const (
		alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
		draws    = 20_000
	)
	for length, mostShare := range map[int]float64{12: 0.01, 16: 0.003, 24: 0.0005} {
		random, weak := rand.New(rand.NewPCG(1, 2)), 0
		for range draws {
			drawn := make([]byte, length)
			for i := range drawn {
				drawn[i] = alphabet[random.IntN(len(alphabet))]
			}
			if IsWeak(string(drawn)) {
				weak++
			}
		}
		t.Logf("%d characters: %d of %d are weak", length, weak, draws)
		if float64(weak)/draws > mostShare {
			t.Errorf("want at most %v of those with %d characters to be weak", mostShare, length)
		}
	}
}
