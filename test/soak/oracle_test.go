package soak

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/crypto/bcrypt"
)

// An oracle knows what must be true. It reads objects as their users would.
type oracle struct {
	// secrets are all that were rendered or live since the world last settled.
	secrets []string
	// settled has the database's password, under "", and that of each user.
	settled map[string]string
	// due has the passwords whose rotation was asked for and has not been seen.
	due map[string]bool
	// whole has the plain copies that were right, and so must stay right.
	whole  map[string]bool
	events int

	// These say what has happened since the world last settled: a restore, a rotation token for
	// the whole XR, or tokens for the edits that waited.
	restored, rotatesAll, answered bool
	// waiting has the resources with an edit that waits for a token.
	waiting []string
}

// damage ends a lifecycle.
type damage string

func damaged(format string, args ...any) { panic(damage(fmt.Sprintf(format, args...))) }

func (w *world) data(key, name string) string {
	o := w.api.latest(key).body
	if manifest, ok := at(o, "spec", "forProvider", "manifest").(object); ok {
		o = manifest
	}
	return string(must(base64.StdEncoding.DecodeString(get(o, "data", name))))
}

func (w *world) databasePassword() string {
	parameters := at(w.api.latest("db").body, "spec", "forProvider")
	return cmp.Or(get(parameters, "password"), w.data("credentials", get(parameters, "passwordSecretRef", "key")))
}

func (w *world) container() any {
	return append(items(w.api.latest("deployment").body, "spec", "template", "spec", "containers"), nil)[0]
}

func (w *world) showsSecret(text string) bool {
	return slices.ContainsFunc(w.secrets, func(s string) bool {
		return strings.Contains(text, s) || strings.Contains(text, url.QueryEscape(s)) || strings.Contains(text, b64(s)) || strings.Contains(text, fmt.Sprintf("%q", s))
	})
}

func (w *world) checkSaid() {
	if w.showsSecret(w.said) || strings.Contains(w.said, "$2a$") {
		damaged("a secret is printed")
	}
	if strings.Contains(w.said, "internal error") {
		damaged("the function fails")
	}
}

func (w *world) checkDeletion(key string) {
	switch {
	case key == "db", key == "store", key == "vault", key == "credentials" && !w.inline, w.empty && key != usage:
		damaged("%s is deleted", key)
	case slices.Contains(lastingInventory, key):
		damaged("%s is deleted", key)
	}
}

// checkWrite looks at an object that has just been applied.
func (w *world) checkWrite(key string) {
	o := w.api.latest(key).body
	public := []string{get(o, "spec", "forProvider", "tags", "team"), get(o, "data", "note"), get(o, "data", "dashboard"), w.data("credentials", "host"), w.data("credentials", "apiKey")}
	args := items(w.container(), "args")
	for i := 1; i < len(args); i += 2 {
		if args[i-1] != "--requirepass" {
			public = append(public, get(args[i]))
		}
	}
	for _, item := range items(w.container(), "env") {
		if get(item, "name") != "DB_PASSWORD" {
			public = append(public, get(item, "value"))
		} else if at(item, "value") != nil && at(item, "valueFrom") != nil {
			damaged("an env item has both a value and a source")
		}
	}
	if slices.ContainsFunc(public, w.showsSecret) {
		damaged("a secret is beyond its reach in %s", key)
	}
	w.checkKeysWritten()
	w.checkServiceWritten(key)
	w.checkInventoryWritten(key)
	w.checkNotDiscarded(key)
	w.noteContents(key)
	if key == "htpasswd" && w.blankUsers {
		w.checkNoEmptyPassword()
	}
	if key == "credentials" && w.generated {
		w.checkNotDrawnAgain()
	}
	for user, password := range w.passwords() {
		if was := w.settled[user]; was != "" && password != "" && password != was && !w.due[user] {
			damaged("the password of %q changes unasked, with %s", user, key)
		}
	}
}

func (w *world) checkNoEmptyPassword() {
	for line := range strings.FieldsSeq(w.data("htpasswd", "auth")) {
		if user, hash, _ := strings.Cut(line, ":"); bcrypt.CompareHashAndPassword([]byte(hash), nil) == nil {
			damaged("the hash of %q accepts the empty password", user)
		}
	}
}

// checkNotDrawnAgain looks at the Secret, because a database that is held keeps its own password.
func (w *world) checkNotDrawnAgain() {
	was, now := w.settled[""], w.data("credentials", w.key)
	if was != "" && now != "" && now != was && !w.due[""] {
		damaged("a new password is drawn while the database has the old one")
	}
}

func (w *world) checkCloud() {
	for _, db := range w.cloud {
		if db.account != production {
			damaged("a database is in another account")
		}
	}
	if len(w.cloud) > 1 {
		damaged("the database is duplicated")
	}
}

// passwords returns the database's password, under "", and that of each user.
func (w *world) passwords() map[string]string {
	all := map[string]string{"": w.databasePassword()}
	for _, user := range items(w.api.latest("users").body, "spec", "forProvider", "values", "users") {
		all[get(user, w.userField)] = get(user, "password")
	}
	return all
}

// copies returns each rendered copy of the database's password that has a position of its own.
func (w *world) copies() map[string]string {
	var config struct{ Password string }
	link, err := url.Parse(strings.ReplaceAll(w.data("app", "url"), "<no value>", "blank"))
	if err != nil || json.Unmarshal([]byte(w.data("app", "config")), &config) != nil {
		damaged("the app cannot read its Secret")
	}
	_, dsn, _ := strings.Cut(strings.TrimSuffix(w.data("app", "dsn"), " sslmode=require"), " password=")
	all := map[string]string{"credentials": w.data("credentials", w.key), "config": config.Password, "dsn": dsn}
	all["url"], _ = link.User.Password()
	for _, item := range items(w.container(), "env") {
		if get(item, "name") == "DB_PASSWORD" && !w.valueFrom && slices.Contains(w.env, "DB_PASSWORD") {
			all["env"] = get(item, "value")
		}
	}
	return all
}

// otherCopies returns the copies that the function may not always write to.
func (w *world) otherCopies() map[string]string {
	all, args := map[string]string{}, items(w.container(), "args")
	if i := slices.Index(args, "--requirepass"); i >= 0 && slices.Contains(w.args, "--requirepass") {
		all["deployment: spec.template.spec.containers[0].args"] = get(args[i+1])
	}
	if w.plainCopies {
		all["app: data.secret"] = w.data("app", "secret")
		all["config: data.connection"] = strings.TrimPrefix(get(w.api.latest("config").body, "data", "connection"), "auth=")
	}
	return all
}

// checkSettled checks that nobody is locked out, and notes the passwords.
func (w *world) checkSettled() {
	now := w.passwords()
	for _, db := range w.cloud {
		if db.password != now[""] || db.region != home || len(db.password) < 12 {
			damaged("the database is in %q, with the wrong password", db.region)
		}
	}
	for place, password := range w.copies() {
		if password != now[""] {
			damaged("the copy in %s does not log in", place)
		}
	}
	whole := map[string]bool{}
	for place, password := range w.otherCopies() {
		whole[place] = password == now[""]
		if !whole[place] && !w.mayLack(place) {
			damaged("the copy in %s does not log in", place)
		}
	}
	w.checkUsers(now)
	w.checkPlatformSettled()
	for user := range w.due {
		if now[user] != w.settled[user] {
			delete(w.due, user)
		} else if !strings.Contains(w.said, "the rotation is refused") {
			damaged("the password of %q is not rotated", user)
		}
	}
	w.settled, w.whole, w.secrets = now, whole, slices.Collect(maps.Values(now))
	if w.keyed {
		w.checkKeysSettled()
	}
	if w.checksummed {
		w.checkChecksumSettled()
	}
	if w.served {
		w.checkServicesSettled()
	}
	if w.hasInventory {
		w.checkInventorySettled()
	}
	w.discarded, w.restored, w.rotatesAll, w.answered = nil, false, false, false
}

// mayLack reports whether a plain copy may be without the password. Only a new one may, while it waits.
func (w *world) mayLack(place string) bool {
	if w.whole[place] {
		return false
	}
	key, _, _ := strings.Cut(place, ":")
	return w.password != nil || w.waits(key)
}

func (w *world) checkUsers(now map[string]string) {
	for user, password := range now {
		if password == "" {
			damaged("%q has no password", user)
		}
		for other, theirs := range w.settled {
			if other != user && (theirs == password || now[other] == password) {
				damaged("%q has the password of %q", user, other)
			}
		}
	}
	lines := strings.Fields(w.data("htpasswd", "auth"))
	for _, line := range lines {
		if user, hash, _ := strings.Cut(line, ":"); bcrypt.CompareHashAndPassword([]byte(hash), []byte(now[user])) != nil {
			damaged("the hash of %q is not that of their password", user)
		}
	}
	if w.hashed && len(lines) != len(w.users) || len(now) != len(w.users)+1 {
		damaged("a user is missing, or has come back")
	}
}
