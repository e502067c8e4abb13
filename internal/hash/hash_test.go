package hash

import "testing"

func TestAKnownHashIsNotCheckedAgain(t *testing.T) {
	hash, err := New("password", "")
	if err != nil {
		t.Fatal(err)
	}
	// Hashing allocates Blowfish's tables, and much else.
	allocations := testing.AllocsPerRun(3, func() {
		if !Matches(hash, "password") || Matches(hash, "other") {
			t.Error("want the hash to be that of its password alone")
		}
	})
	if allocations > 8 {
		t.Errorf("want no hashing, got %.0f allocations", allocations)
	}
}
