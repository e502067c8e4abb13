package preserve

import (
	"fmt"
	"strings"
	"testing"
)

// These stories are about the first law of secrets: a credential stays with its place and its user.

func TestNewUserWithARandomPasswordWaitsForAToken(t *testing.T) {
	s := newStory(t)
	login := func(user, host string) func() manifests {
		return func() manifests { return oneSecret(object{"username": user, "password": s.draw(), "host": host}) }
	}
	s.start(login("ann", "blue.example.org"))
	annsPassword := s.mustStay("secret", "password")
	s.mustStay("secret", "username")
	s.mustStay("secret", "host")

	s.edit(login("bob", "green.example.org"))
	s.settle()
	s.wantWaiting()

	s.forgetInvariants()
	s.always(func() {
		if s.data("secret", "username") == "bob" && s.data("secret", "password") == annsPassword {
			s.fatalf("bob has ann's password")
		}
	})
	s.rotate("1")
	s.settle()
	s.wantData("secret", "username", "bob")
	s.wantData("secret", "host", "green.example.org")
	s.wantAccepted()
}

func TestNewUserInAURLWaitsWithTheRestOfIt(t *testing.T) {
	s := newStory(t)
	login := func(user, host string) func() manifests {
		return func() manifests {
			return oneSecret(object{"url": fmt.Sprintf("amqp://%s:%s@%s/orders", user, s.draw(), host)})
		}
	}
	s.start(login("ann", "blue.example.org"))
	s.mustStay("secret", "url")

	s.edit(login("bob", "green.example.org"))
	s.settle()
	s.wantWaiting()
}

func TestURLWithABlankUserStaysUntilTheNameReturns(t *testing.T) {
	for _, blank := range []string{"", "<no value>"} {
		for _, passwordIsBlank := range []bool{false, true} {
			t.Run(fmt.Sprintf("%q,%t", blank, passwordIsBlank), func(t *testing.T) {
				s := newStory(t)
				isMissing := false
				s.start(func() manifests {
					user, password := either(isMissing, "app", blank), either(isMissing && passwordIsBlank, s.draw(), blank)
					return oneSecret(object{"username": user, "password": password, "url": "pg://" + user + ":" + password + "@db/shop"})
				})
				s.mustStay("secret", "url")

				isMissing = true
				s.settle()
				s.wantWaiting()

				isMissing = false
				s.settle()
				s.wantAccepted()
			})
		}
	}
}

func TestBlankUserInConnectionDetailsBringsNoNewPassword(t *testing.T) {
	for _, blank := range []string{"", "<no value>"} {
		t.Run(blank, func(t *testing.T) {
			var live string
			s := playEdit(t, func(s *story, edited bool) manifests {
				s.renderedDetails = map[string][]byte{"url": []byte("pg://" + either(edited, "app", blank) + ":" + s.draw() + "@db/shop")}
				return manifests{"db": aDatabase()}
			}, func(s *story) { live = string(s.details[composite]["url"]) })
			if string(s.details[composite]["url"]) != live {
				s.fatalf("the live URL is lost")
			}
		})
	}
}

func TestFallbackUserNameClearsByItself(t *testing.T) {
	s := newStory(t)
	user := "orders"
	s.start(func() manifests { return oneSecret(object{"username": user, "password": s.draw()}) })
	s.mustStay("secret", "username")
	s.mustStay("secret", "password")

	user = "admin"
	s.settle()
	s.wantWaiting()

	user = "orders"
	s.settle()
	s.wantAccepted()
}

func TestBlankLiveNameIsNoUser(t *testing.T) {
	s := newStory(t)
	user := ""
	s.start(func() manifests { return oneSecret(object{"username": user, "password": s.draw()}) })
	s.mustStay("secret", "password")

	user = "orders"
	s.settle()
	s.wantData("secret", "username", "orders")
	s.wantAccepted()
}

func TestSteadyLoginArrivesWhole(t *testing.T) {
	layouts := map[string]func(host, user, password string) object{
		"MailVendor": func(host, user, password string) object {
			return object{"SMTP_HOST": host, "SMTP_USER": user, "SMTP_PASSWORD": password}
		},
		"URL": func(host, user, password string) object {
			return object{"url": fmt.Sprintf("smtps://%s:%s@%s:465", user, password, host)}
		},
		"File": func(host, user, password string) object {
			return object{"mail.ini": fmt.Sprintf("[smtp]\nhost = %s\nuser = %s\npassword = %s\n", host, user, password)}
		},
		"RegistryRobot": func(_, user, password string) object {
			const config = `{"auths":{"registry.example.org":{"username":%q,"password":%q,"auth":%q}}}`
			return object{".dockerconfigjson": fmt.Sprintf(config, user, password, b64(user+":"+password))}
		},
	}
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			before := layout("smtp.pigeon.example", "shop-mailer", s.draw())
			after := layout("mail.owl.example", "orders", s.draw())
			isLive := func(login object) bool {
				for name, want := range login {
					if s.data("secret", name) != want {
						return false
					}
				}
				return true
			}
			s.start(func() manifests { return oneSecret(before) })
			s.always(func() {
				if !isLive(before) && !isLive(after) {
					s.fatalf("the Secret mixes two logins")
				}
			})

			s.edit(func() manifests { return oneSecret(after) })
			s.settle()
			if !isLive(after) {
				s.fatalf("the new login does not arrive")
			}
			s.wantAccepted()
		})
	}
}

func TestSecretsKeyedByPositionPassNoPasswordOn(t *testing.T) {
	s := newStory(t)
	accounts := func(users ...string) func() manifests {
		return func() manifests {
			render := manifests{}
			for i, user := range users {
				key := fmt.Sprint("account-", i)
				render[key] = aSecret(key, object{"username": user, "password": s.draw()})
			}
			return render
		}
	}
	s.start(accounts("ann", "bob"))
	s.mustStay("account-0", "username")
	s.mustStay("account-0", "password")
	s.mustStay("account-1", "password")

	s.edit(accounts("bob"))
	s.settle()
	s.wantWaiting()
}

func TestConnectionDetailsWithOnePlaceholderKeepTheirOwnValues(t *testing.T) {
	s := newStory(t)
	passwords := map[string]string{"password": s.draw(), "rootPassword": s.draw()}
	s.renderedDetails = map[string][]byte{}
	for name, password := range passwords {
		s.renderedDetails[name] = []byte(password)
	}
	s.start(func() manifests { return nil })
	s.always(func() {
		for name, want := range passwords {
			if got := string(s.details[composite][name]); got != want {
				s.fatalf("the XR's %s is %q, want %q", name, got, want)
			}
		}
	})

	s.renderedDetails = map[string][]byte{"password": []byte("not ready yet"), "rootPassword": []byte("not ready yet")}
	s.settle()
}

func TestNewUserDoesNotGetAPasswordThatIsMissing(t *testing.T) {
	fields := object{"username": "ann", "password": strongA, "host": "a.org"}
	for name, edit := range map[string]struct{ before, after object }{
		"Blank":   {fields, object{"username": "bob", "password": "", "host": "b.org"}},
		"Dropped": {fields, object{"username": "bob", "host": "b.org"}},
		"InAURL":  {object{"url": "smtp://ann:" + strongA + "@a.org"}, object{"url": "smtp://bob:@b.org"}},
	} {
		t.Run(name, func(t *testing.T) {
			playEdit(t, func(_ *story, edited bool) manifests {
				return oneSecret(either(edited, edit.before, edit.after))
			}, func(s *story) { s.fieldMustStay("secret", "data") }).wantWaiting()
		})
	}
}

func TestUserUnderOtherNames(t *testing.T) {
	for name, tc := range map[string]struct {
		render func(user, secret string) object
		stays  string
	}{
		"LongerName": {func(u, p string) object { return aSecret("app", object{"username": u, "db-password": p}) }, "data"},
		"Token":      {func(u, p string) object { return aSecret("app", object{"username": u, "token": p}) }, "data"},
		"Flags": {func(u, p string) object {
			return aDeployment(object{"args": []any{"--user=" + u, "--password=" + p}})
		}, inContainer + "args"},
		"HelmValuesWithAHost": {func(u, p string) object {
			return aRelease(object{"smtp": object{"host": u + ".org", "user": u, "password": p}})
		}, inValues + "smtp"},
	} {
		t.Run(name, func(t *testing.T) {
			playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"app": tc.render(either(edited, "ann", "bob"), s.draw())}
			}, func(s *story) { s.fieldMustStay("app", tc.stays) }).wantWaiting()
		})
	}
}

func TestNewHostWaitsWithAWeakPassword(t *testing.T) {
	playEdit(t, func(_ *story, edited bool) manifests {
		return oneSecret(object{"url": either(edited, "smtp://apikey:"+strongA+"@a.org", "smtp://apikey:Winter2025!@b.org")})
	}, func(s *story) { s.mustStay("secret", "url") }).wantWaiting()
}

func TestNewUserInTheConnectionDetailsGetsTheRenderedPassword(t *testing.T) {
	const before, after = "pg://ann:" + strongA + "@db", "pg://bob:" + strongB + "@db"
	s := playEdit(t, func(s *story, edited bool) manifests {
		s.renderedDetails = map[string][]byte{"url": []byte(either(edited, before, after))}
		return manifests{}
	}, nil)
	s.wantAccepted()
	if got := string(s.details[composite]["url"]); got != after {
		s.fatalf("want %s, got %s", after, got)
	}
}

func TestOfferedTokenRotatesNoOtherPassword(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		smtp := object{"user": either(edited, "ann", "bob"), "password": s.draw()}
		return manifests{"app": aRelease(object{"pg": object{"password": s.draw()}, "smtp": smtp})}
	}, func(s *story) { s.fieldMustStay("app", inValues+"pg.password") })

	const token = "app:" + inValues + "smtp.password=NEW-TOKEN"
	if !strings.Contains(s.last.said(), token) {
		s.fatalf("%s is not offered", token)
	}
	s.rotate(token)
	s.settle()
	s.wantField("app", inValues+"smtp.user", "bob")
	s.wantAccepted()
}
