package soak

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const encryptionKey, renamedKey = "ENCRYPTION_KEY", "APP_ENCRYPTION_KEY"

// Services are the part of a template that has credentials for a cache, a vault, a mail server and a client.
type services struct {
	// served is false of a template with none of that.
	served bool
	// literals are the passwords that the cache has been rendered with, the latest last.
	literals []string
	// keyName is that of the vault's random key, and vaultToken is its literal token.
	keyName, vaultToken string
	// careless has what is rendered for those two instead, by key.
	careless map[string]string
	// vendor numbers the mail server and its user.
	vendor int
	// noPasswordLine leaves the password out of the client's file.
	noPasswordLine bool
}

// A serviceOracle knows what those credentials must be.
type serviceOracle struct {
	// firstKey is the encryption key that was written first.
	firstKey string
	// literal is the latest one that has been written to each resource.
	literal map[string]int
	// settledLiteral is the one that was live when the world last settled.
	settledLiteral int
	// accounts has the user and the host that each mail password was first written with.
	accounts map[string]string
	// written has the passwords of the mail user and the client, as they were last written.
	written map[string]string
}

// strong returns a value that cannot read as words by chance. An edit to one that does would rightly wait.
func (w *world) strong() string {
	value := fmt.Sprintf("%016x%016x", w.Uint64(), w.Uint64())
	w.secrets = append(w.secrets, value)
	return value
}

func (w *world) newServices() {
	w.services = services{served: w.IntN(3) == 0, literals: []string{w.strong()}, keyName: encryptionKey, vaultToken: w.strong()}
	w.serviceOracle = serviceOracle{literal: map[string]int{}, accounts: map[string]string{}, written: map[string]string{}}
}

func (w *world) mailUser() string { return fmt.Sprint("sender", w.vendor) }

func (w *world) renderServices(all map[string]object) {
	literal := w.literals[len(w.literals)-1]
	all["cache"] = secret("cache", map[string]string{"password": literal})
	all["queue"] = secret("queue", map[string]string{"url": "redis://queue:" + literal + "@cache"})
	all["redis"] = managed("helm.m.crossplane.io/v1beta1", "Release", "redis", object{"values": object{"auth": object{"password": literal}}})

	vault := map[string]string{w.keyName: w.draw("vault"), "token": w.vaultToken, "mount": "apps"}
	maps.Copy(vault, w.careless)
	all["vault"] = secret("vault", vault)

	all["mail"] = secret("mail", map[string]string{"username": w.mailUser(), "password": w.draw("mail"), "host": fmt.Sprintf("smtp%d.example.org", w.vendor)})

	file := "[client]\nuser=app\n"
	if !w.noPasswordLine {
		file += "password=" + w.draw("client") + "\n"
	}
	all["client"] = secret("client", map[string]string{"my.cnf": file + "port=3306\n"})
}

// cacheCopies returns the cache's password in each resource that has it.
func (w *world) cacheCopies() map[string]string {
	return map[string]string{
		"cache": w.data("cache", "password"),
		"queue": strings.TrimSuffix(strings.TrimPrefix(w.data("queue", "url"), "redis://queue:"), "@cache"),
		"redis": get(w.api.latest("redis").body, "spec", "forProvider", "values", "auth", "password"),
	}
}

func (w *world) checkServiceWritten(key string) {
	switch key {
	case "cache", "queue", "redis":
		w.checkLiteralWritten(key)
	case "vault":
		w.checkVault()
	case "mail":
		w.checkMail()
	case "client":
		_, rest, found := strings.Cut(w.data("client", "my.cnf"), "\npassword=")
		if !found {
			damaged("a password has left its file")
		}
		password, _, _ := strings.Cut(rest, "\n")
		w.checkStays("client", password)
	}
}

// checkStays checks a random password that only a token for the whole XR rotates.
func (w *world) checkStays(key, password string) {
	if was := w.written[key]; was != "" && was != password && !w.rotatesAll {
		damaged("the password in %s changes with no token", key)
	}
	w.written[key] = password
}

func (w *world) checkLiteralWritten(key string) {
	now := slices.Index(w.literals, w.cacheCopies()[key])
	if now < w.literal[key] {
		damaged("an edited password is undone in %s", key)
	}
	w.literal[key] = now
	if w.strict && now > w.settledLiteral && !w.rotatesAll && !w.answered {
		damaged("an edited password passes Strict")
	}
}

func (w *world) checkVault() {
	key := w.data("vault", encryptionKey)
	w.firstKey = cmp.Or(w.firstKey, key)
	if key != w.firstKey {
		damaged("the encryption key is lost")
	}
	if renamed := w.data("vault", renamedKey); renamed != "" && renamed != key {
		damaged("another key takes the new name")
	}
	if w.data("vault", "token") != w.vaultToken {
		damaged("the token is lost")
	}
}

func (w *world) checkMail() {
	password, account := w.data("mail", "password"), w.data("mail", "username")+"@"+w.data("mail", "host")
	w.accounts[password] = cmp.Or(w.accounts[password], account)
	if w.accounts[password] != account {
		damaged("%s gets the old password of %s", account, w.accounts[password])
	}
	if !w.answered {
		w.checkStays("mail", password)
	}
	w.written["mail"] = password
}

func (w *world) literalHasArrived() bool {
	return w.data("cache", "password") == w.literals[len(w.literals)-1]
}

func (w *world) checkServicesSettled() {
	for key, password := range w.cacheCopies() {
		if password != w.data("cache", "password") {
			damaged("the cache's password differs in %s", key)
		}
	}
	if !w.literalHasArrived() && !w.mayWait("cache", w.strict) {
		damaged("an edited password does not arrive")
	}
	if w.data("mail", "username") != w.mailUser() && !w.mayWait("mail", true) {
		damaged("a new user does not arrive")
	}
	w.settledLiteral = w.literal["cache"]
	w.secrets = append(w.secrets, w.vaultToken, w.firstKey, w.data("cache", "password"), w.written["mail"], w.written["client"])
}

// mustWait lets a mistake last, and checks that the XR says what it holds.
func (w *world) mustWait(key string) {
	w.struggle()
	w.settle()
	if !w.waits(key) {
		damaged("nothing says that %s waits", key)
	}
}

var serviceEdits = []edit{
	{name: "an edited password", do: lasting(func(w *world) { w.literals = append(w.literals, w.strong()) })},
	{name: "a new password at an earlier step's source", sameGeneration: true, do: lasting(func(w *world) { w.literals = append(w.literals, w.strong()) })},
	{name: "another mail vendor", do: lasting(func(w *world) { w.vendor++ })},
	{name: "a blank key or token", sameGeneration: true, alone: true, do: func(w *world) func() {
		w.careless = map[string]string{pick(w, encryptionKey, "token"): pick(w, "", "<no value>")}
		return func() { w.careless = nil }
	}},
	{name: "changeme for a key or token", sameGeneration: true, alone: true, do: func(w *world) func() {
		w.careless = map[string]string{pick(w, encryptionKey, "token"): "changeme"}
		w.mustWait("vault")
		return func() { w.careless = nil }
	}},
	{name: "a renamed key", alone: true, do: func(w *world) func() {
		w.keyName = renamedKey
		w.mustWait("vault")
		return func() { w.keyName = encryptionKey; w.newGeneration() }
	}},
	{name: "a dropped Secret with the only key", alone: true, do: func(w *world) func() {
		w.dropped = []string{"vault"}
		w.mustWait("vault")
		return func() { w.dropped = nil; w.newGeneration() }
	}},
	{name: "a password line that leaves its file", alone: true, do: func(w *world) func() {
		w.noPasswordLine = true
		w.mustWait("client")
		return func() { w.noPasswordLine = false; w.newGeneration() }
	}},
}
