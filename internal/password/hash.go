package password

import (
	"crypto/sha256"
	"regexp"
	"strings"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/utils/lru"
)

// maxCost bounds the time to check one bcrypt hash to about a quarter second.
const maxCost = 12

var saltedHash = regexp.MustCompile(`\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}|\$(?:apr1|1|5|6)\$(?:rounds=\d+\$)?[./A-Za-z0-9]+\$[./A-Za-z0-9]+|\{SSHA\}[+/=A-Za-z0-9]+`)

// hashes finds the salted hashes in s, each labelled with the start of its line.
func hashes(s string) []span {
	if !strings.Contains(s, "$") && !strings.Contains(s, "{SSHA}") {
		return nil
	}
	var spans []span
	from := 0
	for _, at := range saltedHash.FindAllStringIndex(s, -1) {
		label := s[from:at[0]]
		spans = append(spans, span{start: at[0], end: at[1], label: label[strings.LastIndexByte(label, '\n')+1:], decoded: s[at[0]:at[1]]})
		from = at[1]
	}
	return spans
}

// checked remembers which hashes belong to which passwords, so that a steady
// state costs no hashing. It changes no result, and never leaves memory.
var checked = lru.New(20_000)

func checkedKey(hash, password string) [sha256.Size]byte {
	return sha256.Sum256([]byte(hash + "\x00" + password))
}

// checkable reports whether hash is a bcrypt hash of a bearable cost.
func checkable(hash string) bool {
	cost, err := bcrypt.Cost([]byte(hash))
	return err == nil && cost <= maxCost
}

func isHashOf(hash, password string) bool {
	key := checkedKey(hash, password)
	if known, ok := checked.Get(key); ok {
		return known == true
	}
	is := checkable(hash) && bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	checked.Add(key, is)
	return is
}

func newHash(password string) (string, error) {
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	if err == nil {
		checked.Add(checkedKey(string(hash), password), true)
	}
	return string(hash), err
}
