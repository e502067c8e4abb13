package preserve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
)

// These stories are about the second law of secrets: a second render tells a random value from a steady one.

func TestRandomValueStays(t *testing.T) {
	cases := map[string]struct {
		render func(s *story) object
		path   string
	}{
		"CookieInHelmValues": {
			render: func(s *story) object { return aRelease(object{"auth": object{"erlangCookie": s.draw()}}) },
			path:   inValues + "auth",
		},
		"NumberInHelmValues": {
			render: func(s *story) object { return aRelease(object{"password": 10_000_000 + s.random.IntN(90_000_000)}) },
			path:   inValues + "password",
		},
		"KeyInAVariable": {
			render: func(s *story) object { return aDeployment(withVariable("SECRET_KEY_BASE", s.draw())) },
			path:   inContainer + "env",
		},
		"URLInAVariable": {
			render: func(s *story) object {
				return aDeployment(withVariable("DATABASE_URL", "mysql://orders:"+s.draw()+"@db:3306/orders"))
			},
			path: inContainer + "env",
		},
		"KeyInASettingsFile": {
			render: func(s *story) object {
				return aSecret("app", object{"settings.py": "DEBUG = False\nSECRET_KEY = '" + s.draw() + "'\nTIME_ZONE = 'UTC'\n"})
			},
			path: "data",
		},
		"TokenInOneStringWithAPassword": {
			render: func(s *story) object {
				password := s.draw()
				return aSecret("app", object{"password": password, "url": "https://orders:" + password + "@example.org/v1?token=" + s.draw()})
			},
			path: "data",
		},
		"PasswordThatAStepDrawsIntoTheContext": {
			render: func(s *story) object {
				password := s.draw()
				s.context = object{"apiextensions.crossplane.io/environment": object{"password": password}}
				return aSecret("app", object{"password": password})
			},
			path: "data",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.edit(func() manifests { return manifests{"app": c.render(s)} })
			s.reconcile()
			first := s.field("app", c.path)
			s.always(func() {
				s.wantField("app", c.path, first)
				s.wantAccepted()
			})
			s.settle()

			// A new generation asks afresh, and must get the same answer.
			s.edit(s.template)
			s.settle()
		})
	}
}

// Each write of the record starts a reconcile, which often comes within the same second.
func TestFrozenTimestampRests(t *testing.T) {
	formats := map[string]func(time.Time) string{
		"Unix":     func(now time.Time) string { return strconv.FormatInt(now.Unix(), 10) },
		"Digits":   func(now time.Time) string { return now.Format("20060102150405") },
		"RFC3339":  func(now time.Time) string { return now.Format(time.RFC3339) },
		"DateTime": func(now time.Time) string { return now.Format(time.DateTime) },
	}
	for name, format := range formats {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.input = object{"rules": []any{object{"secrets": []any{"data.renderedAt"}}}}
			now := time.Date(2027, time.January, 2, 3, 41, 41, 0, time.UTC)
			s.start(func() manifests { return manifests{"app": aConfigMap(object{"renderedAt": format(now)})} })
			s.fieldMustStay("app", "data.renderedAt")

			now = now.Add(time.Minute)
			s.settle()

			now = now.Add(time.Minute)
			s.reconcile()
			writes := s.changesOf("app", "metadata.annotations")
			s.always(s.wantAccepted)
			for range 3 {
				s.settle()
				now = now.Add(time.Minute)
			}
			if *writes != 0 {
				s.fatalf("want no write once the value is known to change, got %d", *writes)
			}
		})
	}
}

func TestSecondEditOfAFrozenValueWaits(t *testing.T) {
	formats := map[string]string{"NumberedKey": strongA + "-00%d", "Serial": "ACCT-1000-200%d", "PIN": "4815162%d", "AccountID": "12345678901%d"}
	for name, format := range formats {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.input = object{"rules": []any{object{"secrets": []any{"data.licence"}}}}
			edits := 0
			s.start(func() manifests { return manifests{"app": aConfigMap(object{"licence": fmt.Sprintf(format, edits)})} })
			s.fieldMustStay("app", "data.licence")

			for range 2 {
				edits++
				s.settle()
				s.wantWaiting()
			}
		})
	}
}

func TestEditBesideARandomTokenArrives(t *testing.T) {
	cases := map[string]struct{ format, before, after string }{
		"HostOfAURL":    {"https://%s.example.org/notify?token=%s", "blue", "green"},
		"SettingInJSON": {`{"debug":%s,"cookieSecret":"%s"}`, "true", "false"},
		"LineOfAFile":   {"log_level: %s\nsigning_key: %s\n", "info", "debug"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			config := func(setting string) func() manifests {
				return func() manifests { return oneSecret(object{"config": fmt.Sprintf(c.format, setting, s.draw())}) }
			}
			s.start(config(c.before))
			liveToken := s.drawn[0]

			s.edit(config(c.after))
			s.settle()
			s.wantData("secret", "config", fmt.Sprintf(c.format, c.after, liveToken))
			s.wantAccepted()
		})
	}
}

func TestRestOfTheRenderAppliesWhileAPasswordIsAskedAbout(t *testing.T) {
	s := newStory(t)
	host := "blue"
	s.edit(func() manifests { return oneSecret(object{"password": s.draw(), "host": host}) })
	s.reconcile()
	s.mustStay("secret", "password")

	host = "green"
	s.reconcile()
	s.wantData("secret", "host", "green")
	s.wantAccepted()
	if !slices.Contains(s.last.reported(), "kept secret data.password") {
		s.fatalf("the outcome is not kept")
	}
}

func TestSteadyPasswordArrives(t *testing.T) {
	// Each case puts the password where the template reads it.
	sources := map[string]func(s *story, password string){
		"SeenOnlyByAnEarlierStep": func(*story, string) {},
		"ContextKeyOfItsOwn": func(s *story, password string) {
			s.context = object{"example.org/safe": object{"orders": password}}
		},
		"URLInAnEnvironmentConfig": func(s *story, password string) {
			s.context = object{"apiextensions.crossplane.io/environment": object{"broker": "amqp://orders:" + password + "@mq"}}
		},
		"JSONInConnectionDetails": func(s *story, password string) {
			s.details["safe"] = map[string][]byte{"document": fmt.Appendf(nil, `{"username":"orders","password":%q}`, password)}
		},
	}
	for name, store := range sources {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			password := s.draw()
			store(s, password)
			s.start(func() manifests {
				render := oneSecret(object{"password": password, "url": "pg://orders:" + password + "@db"})
				render["safe"] = aRelease(object{"replicas": 1})
				return render
			})
			changes := s.changesOf("secret", "data")
			s.always(s.wantAccepted)

			// The second rotation shows that the first has left nothing in its way.
			for rotations := 1; rotations <= 2; rotations++ {
				password = s.draw()
				store(s, password)
				s.settle()
				s.wantData("secret", "password", password)
				s.wantData("secret", "url", "pg://orders:"+password+"@db")
				if *changes != rotations {
					s.fatalf("the data changed %d times for %d rotations", *changes, rotations)
				}
			}
		})
	}
}

func TestStrongPasswordFromTheSpecArrivesAtOnce(t *testing.T) {
	s := newStory(t)
	s.spec["password"] = s.draw()
	s.start(func() manifests { return oneSecret(object{"password": s.spec["password"]}) })

	password := s.draw()
	s.spec["password"] = password
	s.edit(s.template)
	s.reconcile()
	s.wantData("secret", "password", password)
}

func TestLiteralHashIsEditedBesideARandomPassword(t *testing.T) {
	s := newStory(t)
	line := "ops:" + hashOf(t, s.draw())
	s.start(func() manifests { return oneSecret(object{"password": s.draw(), "auth": line}) })
	s.mustStay("secret", "password")

	line = "ops:" + hashOf(t, s.draw())
	s.edit(s.template)
	s.settle()
	s.wantData("secret", "auth", line)
	s.wantAccepted()
}

func TestOrdinaryEditArrivesAtOnce(t *testing.T) {
	cases := map[string]struct{ name, before, after string }{
		"ProxyPass":       {"proxy_pass", "orders-stable", "orders-canary"},
		"FastCGIPass":     {"fastcgi_pass", "fpm:9000", "fpm-next:9001"},
		"ID":              {"clusterId", "k7Qw2ZrX9mVb4TnL", "p3Hs8YcJ5dGf1WxR"},
		"NameOfASecret":   {"password", "db-password", "postgres-password"},
		"DigestOfAnImage": {"image", "orders@sha256:" + sha256Hex("1"), "orders@sha256:" + sha256Hex("2")},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.start(func() manifests { return manifests{"config": aConfigMap(object{c.name: c.before})} })

			s.edit(func() manifests { return manifests{"config": aConfigMap(object{c.name: c.after})} })
			// One name replaces another under a password's name too, but may be asked about first.
			if strings.Contains(c.name, "pass") {
				s.reconcile()
			}
			s.reconcile()
			s.wantData("config", c.name, c.after)
			s.wantAccepted()
		})
	}
}

func TestWeakFallbackWaitsAndClearsByItself(t *testing.T) {
	cases := map[string]struct {
		name, fallback string
		random         bool
	}{
		"RandomPassword":           {name: "password", fallback: "changeme", random: true},
		"RandomKey":                {name: "ENCRYPTION_KEY", fallback: "changeme", random: true},
		"SourcedPassword":          {name: "password", fallback: "changeme"},
		"SourcedKey":               {name: "SIGNING_SECRET", fallback: "changeme"},
		"FallbackThatIsInTheSpec":  {name: "password", fallback: "mariadb"},
		"FallbackOfTheSameLength":  {name: "password", fallback: "please-change-me-now"},
		"RandomValueOfUnknownName": {name: "pepper", fallback: "changeme", random: true},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.spec["engine"] = "mariadb"
			sourced := s.draw()
			healthy := func() manifests {
				if c.random {
					return oneSecret(object{c.name: s.draw()})
				}
				return oneSecret(object{c.name: sourced})
			}
			s.start(healthy)
			s.mustStay("secret", c.name)

			s.edit(func() manifests { return oneSecret(object{c.name: c.fallback}) })
			s.settle()
			s.wantWaiting()

			s.template = healthy
			s.settle()
			s.wantAccepted()
		})
	}
}

func TestWeakPasswordArrivesIfTheSpecCallsItOne(t *testing.T) {
	s := newStory(t)
	s.spec["password"] = s.draw()
	s.start(func() manifests { return oneSecret(object{"password": s.spec["password"]}) })

	s.spec["password"] = "open-sesame"
	s.edit(s.template)
	s.settle()
	s.wantData("secret", "password", "open-sesame")
	s.wantAccepted()
}

func TestReadableLiteralWaitsForAToken(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests { return oneSecret(object{"password": "Spring2026!"}) })

	s.edit(func() manifests { return oneSecret(object{"password": "November2027!"}) })
	s.settle()
	s.wantData("secret", "password", "Spring2026!")
	s.wantWaiting()

	s.rotate("1")
	s.settle()
	s.wantData("secret", "password", "November2027!")
	s.wantAccepted()
}

func TestRealPasswordReplacesTheFallbackOfTheFirstRender(t *testing.T) {
	s := newStory(t)
	password := "changeme"
	s.start(func() manifests { return oneSecret(object{"password": password}) })

	password = s.draw()
	s.settle()
	s.wantData("secret", "password", password)
	s.wantAccepted()
}

func TestRandomPasswordOverAWeakOneWaitsForAToken(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests { return oneSecret(object{"password": "changeme"}) })

	s.edit(func() manifests { return oneSecret(object{"password": s.draw()}) })
	s.settle()
	s.wantData("secret", "password", "changeme")
	s.wantWaiting()

	s.wantOneRotation("1")
}

func TestSteadyValueWaitsForATokenWhereTheInputSaysSo(t *testing.T) {
	cases := map[string]struct {
		input object
		name  string
	}{
		"PasswordUnderStrict": {object{"profile": "Strict"}, "password"},
		"PathUnderSecrets":    {object{"rules": []any{object{"secrets": []any{"data.pepper"}}}}, "pepper"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.input = c.input
			literal := s.draw()
			s.start(func() manifests { return oneSecret(object{c.name: literal}) })
			s.mustStay("secret", c.name)

			literal = s.draw()
			s.edit(s.template)
			s.settle()
			s.wantWaiting()

			s.forgetInvariants()
			s.rotate("1")
			s.settle()
			s.wantData("secret", c.name, literal)
			s.wantAccepted()
		})
	}
}

func TestRandomPasswordNeedsNobodyUnderStrict(t *testing.T) {
	s := newStory(t)
	s.input = object{"profile": "Strict"}
	s.always(s.wantAccepted)
	s.start(func() manifests { return oneSecret(object{"password": s.draw()}) })
	s.wantData("secret", "password", s.drawn[0])
}

func TestSteadyTokenArrivesUnderStrict(t *testing.T) {
	s := newStory(t)
	s.input = object{"profile": "Strict"}
	token := s.draw()
	s.start(func() manifests { return oneSecret(object{"API_TOKEN": token}) })

	token = s.draw()
	s.settle()
	s.wantData("secret", "API_TOKEN", token)
	s.wantAccepted()
}

func TestSteadyValueFirstSeenInARestoreWaits(t *testing.T) {
	for name, token := range map[string]string{"password": "1", "ENCRYPTION_KEY": "secret:data.ENCRYPTION_KEY=1"} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			madeFromUID := s.draw()
			s.start(func() manifests {
				return manifests{"secret": aSecret("secret", object{name: madeFromUID}), "db": aDatabase()}
			})
			s.mustStay("secret", name)

			// A restore gives the XR another UID, and drops every status.
			madeFromUID = s.draw()
			s.conditions = nil
			delete(s.live["db"], "status")
			s.reconcile()

			// The provider is quick, so only the first sight falls within the restore.
			s.live["db"]["status"] = readyStatus("db")
			s.settle()
			s.wantWaiting()

			s.edit(s.template)
			s.settle()
			s.wantWaiting()

			s.forgetInvariants()
			s.rotate(token)
			s.settle()
			s.wantData("secret", name, madeFromUID)
			s.wantAccepted()
		})
	}
}

// readingBack returns a template that renders the live value of oneSecret, or a new one if there is none.
func readingBack(s *story, name string) func() manifests {
	return func() manifests {
		if !s.has("secret") {
			return oneSecret(object{name: s.draw()})
		}
		return oneSecret(object{name: s.data("secret", name)})
	}
}

func TestKeyThatIsReadBackSurvivesEveryMiss(t *testing.T) {
	s := newStory(t)
	s.start(readingBack(s, "ENCRYPTION_KEY"))
	s.mustStay("secret", "ENCRYPTION_KEY")

	for miss := range 4 {
		if miss == 2 {
			s.edit(s.template)
			s.settle()
		}
		s.template = func() manifests { return oneSecret(object{"ENCRYPTION_KEY": s.draw()}) }
		s.reconcile()
		s.template = readingBack(s, "ENCRYPTION_KEY")
		s.settle()
	}
}

func TestLostRenewalIsHeldUntilTheNextGeneration(t *testing.T) {
	s := newStory(t)
	s.start(readingBack(s, "password"))
	s.mustStay("secret", "password")

	s.edit(func() manifests { return oneSecret(object{"password": s.draw()}) })
	s.reconcile()
	s.template = readingBack(s, "password")
	s.settle()
	s.wantWaiting()

	s.edit(s.template)
	s.settle()
	s.wantAccepted()
}

func TestBlankBesideANewExistingSecretIsHeld(t *testing.T) {
	s := newStory(t)
	password := s.draw()
	s.start(func() manifests { return manifests{"chart": aRelease(object{"auth": object{"password": password}})} })

	s.edit(func() manifests {
		return manifests{"chart": aRelease(object{"auth": object{"password": "", "existingSecret": "from-the-safe"}})}
	})
	s.settle()
	s.wantField("chart", inValues+"auth.password", password)
	s.wantWaiting()
}

func TestRotationTokenThatCannotActIsHeld(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		render := oneSecret(object{"password": s.draw()})
		render["secret"]["immutable"] = true
		return render
	})
	s.mustStay("secret", "password")

	s.rotate("1")
	s.settle()
	s.wantWaiting()
}

func TestEditedPGPKeyIsNeverMixedInANewCopy(t *testing.T) {
	s := newStory(t)
	newKey := func() string {
		return strings.Join([]string{
			"-----BEGIN PGP PRIVATE KEY BLOCK-----", "",
			s.draw() + s.draw() + s.draw(), s.draw() + s.draw() + s.draw(), "=Xq7d",
			"-----END PGP PRIVATE KEY BLOCK-----", "",
		}, "\n")
	}
	before, after := newKey(), newKey()
	s.start(func() manifests { return oneSecret(object{"signing.asc": before}) })
	s.always(func() {
		for key := range s.live {
			if got := s.data(key, "signing.asc"); got != before && got != after {
				s.fatalf("%s has neither key:\n%s", key, got)
			}
		}
	})

	s.edit(func() manifests {
		return manifests{"secret": aSecret("secret", object{"signing.asc": after}), "copy": aSecret("copy", object{"signing.asc": after})}
	})
	s.settle()
	s.wantData("secret", "signing.asc", after)
	s.wantData("copy", "signing.asc", after)
	s.wantAccepted()
}

// With this mark, a steady value waits as it does after a restore.
func TestValueFirstSeenInAnAdoptionIsDoubted(t *testing.T) {
	got := call(t, newBuilder(t).request(fixtures(t)["adopt/SameSecretOutlivesTheOldXR"]))
	adopted := fieldpath.Pave(got.GetDesired().GetResources()["s"].GetResource().AsMap())
	record, err := adopted.GetString("metadata.annotations[preserve.fn.crossplane.io/seen]")
	if err != nil || !strings.Contains(record, `"doubt":true`) {
		t.Errorf("want a doubt in the record, got %q, %v", record, err)
	}
}
