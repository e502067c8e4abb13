package preserve

import (
	"fmt"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/functionpreserve/function-preserve/internal/keys"
)

func htpasswdLine(t *testing.T, user, password string) string {
	t.Helper()
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	must(t, err)
	return user + ":" + string(hash)
}

func TestUncheckableHashOutlastsAGeneration(t *testing.T) {
	playEdit(t, func(s *story, _ bool) manifests {
		password := s.draw()
		render := oneSecret(object{"password": password})
		render["auth"] = aSecret("auth", object{"auth": "ops:$apr1$" + s.draw()[:8] + "$" + sha256Hex(password)[:22]})
		render["ldap"] = aRelease(object{"rootPassword": "{SSHA}" + b64(sha256Hex(password + s.draw())[:24])})
		return render
	}, func(s *story) {
		s.mustStay("auth", "auth")
		s.fieldMustStay("ldap", inValues+"rootPassword")
	})
}

func TestHashFollowsItsSource(t *testing.T) {
	for name, give := range map[string]func(s *story, password string){
		"Spec":    func(s *story, password string) { s.spec = object{"basicAuth": password} },
		"Context": func(s *story, password string) { s.context = object{"vault": object{"password": password}} },
	} {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				source := either(edited, strongA, strongB)
				give(s, source)
				return oneSecret(object{"password": s.draw(), "auth": htpasswdLine(t, "ops", source)})
			}, nil)
			if !htpasswdAccepts(s.data("secret", "auth"), strongB) {
				s.fatalf("the new password does not log in")
			}
		})
	}
}

func TestSettledXRComputesNoHash(t *testing.T) {
	const users = 20
	for name, userOf := range map[string]func(int) string{
		"NamedForTheirUsers": func(i int) string { return fmt.Sprint("user", i) },
		"Unnamed":            func(i int) string { return fmt.Sprint("x", i) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			atStart := keys.HashesComputed()
			s.start(func() manifests {
				render, file := manifests{}, ""
				for i := range users {
					key, password := fmt.Sprint("user", i), s.draw()
					render[key] = aSecret(key, object{"password": password})
					file += htpasswdLine(t, userOf(i), password) + "\n"
				}
				render["file"] = aSecret("file", object{"auth": file})
				return render
			})
			s.mustStay("file", "auth")
			settled := keys.HashesComputed()
			s.reconcile()
			if more := keys.HashesComputed() - settled; settled-atStart < users || more != 0 {
				s.fatalf("want each hash checked and then none, got %d and then %d", settled-atStart, more)
			}
		})
	}
}
