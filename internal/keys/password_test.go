package keys

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
)

func withDefaults(p v1beta1.Password) v1beta1.Password {
	in := v1beta1.Input{Generate: []v1beta1.Password{p}}
	in.Default()
	return in.Generate[0]
}

// These are users' passwords: they must never change. A second implementation of
// docs/contributing/stored-formats.md, in Python, gave the same.
func TestDerivationVectors(t *testing.T) {
	for _, tc := range []struct {
		options     v1beta1.Password
		token, want string
	}{
		{want: "P00VzieLP3aPchd9w0FcpVbw2qvqu0LL"},
		{token: "2", want: "jb5Pmf0vw9XspzowRblEvlpN4Q9xB219"},
		{options: v1beta1.Password{Length: new(16), MinUpper: 1, MinLower: 2, MinNumeric: 3, MinSpecial: 4}, want: "?7e22dHl@}7=NmR*"},
		{options: v1beta1.Password{Length: new(8), Upper: new(false), Lower: new(false), OverrideSpecial: "_-_"}, want: "_270_18-"},
		{options: v1beta1.Password{Length: new(1024)}, want: "sha256:f286eee7755e782f86af4cd55f214c891d384d425b357795273f3a4cc96ad4cc"},
	} {
		stream, err := DeriveStream([]byte("0123456789abcdef0123456789abcdef"), "example.org", "Database", "shop", "orders", "app", tc.token)
		if err != nil {
			t.Fatal(err)
		}
		got, err := DrawPassword(withDefaults(tc.options), stream)
		if strings.HasPrefix(tc.want, "sha256:") {
			got = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(got)))
		}
		if err != nil || got != tc.want {
			t.Errorf("want %s, got %s, %v", tc.want, got, err)
		}
	}
}

func TestDrawIsUnbiasedAndMeetsMinimums(t *testing.T) {
	const draws, length = 40_000, 8
	p := withDefaults(v1beta1.Password{Length: new(length), Upper: new(false), MinNumeric: 2, MinSpecial: 1, OverrideSpecial: "-_--"})
	random := rand.NewChaCha8([32]byte{})
	var counts [length][128]float64
	for range draws {
		password, err := DrawPassword(p, random)
		digits := len(password) - len(strings.Map(func(r rune) rune { return map[bool]rune{true: -1, false: r}['0' <= r && r <= '9'] }, password))
		if err != nil || len(password) != length || digits < 2 || !strings.ContainsAny(password, "-_") {
			t.Fatalf("got %q, %v", password, err)
		}
		for i, c := range password {
			counts[i][c]++
		}
	}
	// Each position has the same chance of each character in a class.
	const free = (length - 3.0) / 38
	for class, perPassword := range map[string]float64{"abcdefghijklmnopqrstuvwxyz": free, "0123456789": free + 2.0/10, "-_": free + 1.0/2} {
		want := draws * perPassword / length
		for _, c := range class {
			for i := range length {
				if got := counts[i][c]; math.Abs(got-want) > 4.5*math.Sqrt(want) {
					t.Errorf("%c at %d: want about %.0f, got %.0f", c, i, want, got)
				}
			}
		}
	}
}

func TestRollDiscardsTheUnevenRest(t *testing.T) {
	// 65,536 is 1,057 times 62, and 2 more.
	d := dice{random: strings.NewReader("\xff\xff\xff\xfe\xff\xfd")}
	if got := d.roll(62); got != 61 || d.err != nil {
		t.Errorf("want 61, got %d, %v", got, d.err)
	}
}
