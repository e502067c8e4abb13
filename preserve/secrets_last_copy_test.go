package preserve

import (
	"crypto/tls"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"
)

// These stories are about the third law of secrets: the last copy is never lost.

// blankRenders are what a template makes of a value that is missing.
var blankRenders = map[string]string{"Empty": "", "NoValue": "<no value>"}

// htpasswdAccepts reports whether a line of an htpasswd file lets a password in.
func htpasswdAccepts(line, password string) bool {
	_, hash, _ := strings.Cut(strings.TrimSpace(line), ":")
	return bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
}

func TestBlankTokenIsFilled(t *testing.T) {
	for _, name := range []string{"token", "AWS_SECRET_ACCESS_KEY", "tls.key"} {
		for blankName, blank := range blankRenders {
			t.Run(name+"/"+blankName, func(t *testing.T) {
				s := newStory(t)
				sourced := s.draw()
				if name == "tls.key" {
					sourced = issue(t, nil, 0, "orders").key
				}
				rendered := sourced
				s.start(func() manifests { return oneSecret(object{name: rendered}) })
				s.mustStay("secret", name)
				s.always(s.wantAccepted)

				rendered = blank
				s.settle()
				rendered = sourced
				s.settle()
			})
		}
	}
}

func TestBlankKeyIsFilledBesideItsCertificate(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		pair := issue(t, nil, 0, "orders")
		return oneSecret(object{"tls.crt": pair.cert, "tls.key": pair.key})
	})

	s.edit(func() manifests { return oneSecret(object{"tls.crt": issue(t, nil, 0, "orders").cert, "tls.key": ""}) })
	s.always(func() {
		_, err := tls.X509KeyPair([]byte(s.data("secret", "tls.crt")), []byte(s.data("secret", "tls.key")))
		must(t, err)
	})
	s.settle()
}

func TestBlankPasswordIsFilledInEveryCopy(t *testing.T) {
	copies := map[string]func(password string) string{
		"dsn":        func(password string) string { return "orders:" + password + "@tcp(db:3306)/orders" },
		"redis.conf": func(password string) string { return "port 6379\nrequirepass " + password + "\nappendonly yes\n" },
		".dockerconfigjson": func(password string) string {
			return fmt.Sprintf(`{"auths":{"registry.example.org":{"auth":%q}}}`, b64("orders:"+password))
		},
	}
	for name, spell := range copies {
		for blankName, blank := range blankRenders {
			for _, ownKey := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/%s/ownKey=%t", name, blankName, ownKey), func(t *testing.T) {
					s := newStory(t)
					password := s.draw()
					s.start(func() manifests {
						data := object{name: spell(password)}
						if ownKey {
							data["password"] = password
						}
						return manifests{"secret": aSecret("secret", data), "copy": aSecret("copy", object{name: spell(password)})}
					})
					if ownKey {
						s.mustStay("secret", "password")
					}
					s.mustStay("secret", name)
					s.mustStay("copy", name)

					password = blank
					s.settle()
					s.wantAccepted()
				})
			}
		}
	}
}

func TestHtpasswdNeverAcceptsABlankPassword(t *testing.T) {
	for _, holder := range []string{"secret", "ingress"} {
		for blankName, blank := range blankRenders {
			t.Run(holder+"/"+blankName, func(t *testing.T) {
				s := newStory(t)
				password := s.draw()
				s.start(func() manifests {
					data := map[string]object{"secret": {"password": password}, "ingress": {"realm": "shop"}}
					data[holder]["auth"] = "orders:" + hashOf(t, password)
					return manifests{"secret": aSecret("secret", data["secret"]), "ingress": aSecret("ingress", data["ingress"])}
				})
				live := s.mustStay("secret", "password")
				s.always(func() {
					if !htpasswdAccepts(s.data(holder, "auth"), live) {
						s.fatalf("the line is not that of the live password. It accepts the blank: %t", htpasswdAccepts(s.data(holder, "auth"), blank))
					}
				})

				password = blank
				s.settle()
			})
		}
	}
}

func TestRenamedKeyOfARandomValueWaits(t *testing.T) {
	for before, after := range map[string]string{"ENCRYPTION_KEY": "VAULT_ENCRYPTION_KEY", "password": "admin-password"} {
		t.Run(before, func(t *testing.T) {
			s := newStory(t)
			under := func(name string) func() manifests {
				return func() manifests { return oneSecret(object{name: s.draw()}) }
			}
			s.start(under(before))
			s.mustStay("secret", before)
			s.always(func() { s.wantData("secret", after, "") })

			s.edit(under(after))
			s.settle()
			s.wantWaiting()

			s.edit(under(before))
			s.settle()
			s.wantAccepted()
		})
	}
}

func TestRenamedKeyOfALiteralArrives(t *testing.T) {
	s := newStory(t)
	literal := s.draw()
	s.start(func() manifests { return oneSecret(object{"ENCRYPTION_KEY": literal}) })

	s.edit(func() manifests { return oneSecret(object{"VAULT_ENCRYPTION_KEY": literal}) })
	s.settle()
	s.wantData("secret", "VAULT_ENCRYPTION_KEY", literal)
	s.wantData("secret", "ENCRYPTION_KEY", "")
	s.wantAccepted()
}

func TestPasswordLineThatLeavesAFileWaits(t *testing.T) {
	s := newStory(t)
	const head = "[mysqldump]\nuser=backup\n"
	whole := func() manifests { return oneSecret(object{"backup.cnf": head + "password=" + s.draw() + "\n"}) }
	s.start(whole)
	s.mustStay("secret", "backup.cnf")

	s.template = func() manifests { return oneSecret(object{"backup.cnf": head}) }
	s.reconcile()
	s.wantWaiting()

	s.template = whole
	s.settle()
	s.wantAccepted()
}

func TestSecretThatAReleaseNamesSurvivesARenderWithoutIt(t *testing.T) {
	s := newStory(t)
	chart := aRelease(object{"auth": object{"existingSecret": "secret"}})
	whole := func() manifests {
		return manifests{"secret": aSecret("secret", object{"password": s.draw()}), "chart": chart}
	}
	s.start(whole)
	s.mustStay("secret", "password")

	s.template = func() manifests { return manifests{"chart": chart} }
	s.reconcile()
	s.wantWaiting()

	s.template = whole
	s.settle()
	s.wantAccepted()
}

func TestDroppedSecretWithTheLastCopyWaitsForItsEntry(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests { return withBystanders(oneSecret(object{"ENCRYPTION_KEY": s.draw()})) })
	s.mustStay("secret", "ENCRYPTION_KEY")

	s.edit(func() manifests { return withBystanders(manifests{}) })
	s.settle()
	s.wantWaiting()

	s.forgetInvariants()
	s.annotations["preserve.fn.crossplane.io/allow"] = "secret:delete"
	s.settle()
	s.wantAccepted()
	if s.has("secret") {
		s.fatalf("the Secret stays although its deletion is allowed")
	}
}

func TestSecretGoesWithItsReader(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		render := oneSecret(object{"password": s.draw()})
		render["app"] = aDeployment(object{"envFrom": []any{object{"secretRef": object{"name": "secret"}}}})
		return withBystanders(render)
	})

	s.edit(func() manifests { return withBystanders(manifests{}) })
	s.settle()
	s.wantAccepted()
	if s.has("secret") {
		s.fatalf("the Secret outlives its reader")
	}
}

// startWithDatabase starts a story in which a database reads a random password.
func startWithDatabase(t *testing.T) *story {
	t.Helper()
	s := newStory(t)
	s.start(func() manifests {
		return manifests{"secret": aSecret("secret", object{"password": s.draw()}), "db": aDatabase()}
	})
	return s
}

func TestDeletedSecretComesBackFromItsReadersConnectionDetails(t *testing.T) {
	s := startWithDatabase(t)
	s.details["db"] = map[string][]byte{"password": []byte(s.mustStay("secret", "password"))}

	s.deleteSecretByHand()
	s.settle()
	s.wantAccepted()
}

func TestDeletedSecretWithNoCopyGivesAWarning(t *testing.T) {
	s := startWithDatabase(t)
	if len(s.warnings) > 0 {
		s.fatalf("a new XR gets a warning: %q", s.warnings)
	}

	s.deleteSecretByHand()
	s.settle()
	if s.data("secret", "password") == "" {
		s.fatalf("the Secret does not come back")
	}
	if len(s.warnings) == 0 {
		s.fatalf("the database's password changes with no Warning event")
	}
}

func TestDeletedSecretDoesNotUseAnOldTokenAgain(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		password := s.draw()
		render := oneSecret(object{"password": password})
		render["cache"] = aDeployment(object{"args": []any{"--requirepass", password}})
		return render
	})
	first := s.data("secret", "password")
	s.rotate("1")
	s.settle()
	rotated := s.mustStay("secret", "password")
	if rotated == first {
		s.fatalf("the token does not rotate the password")
	}
	s.always(func() { s.wantField("cache", inContainer+"args[1]", rotated) })

	s.deleteSecretByHand()
	s.settle()
}

func TestGenerateDrawsNoPasswordWhileAHeldDatabaseHasTheOldOne(t *testing.T) {
	withPlaceholder := aDatabase()
	withPlaceholder["spec"] = object{"forProvider": object{"region": "eu-west-1", "masterPassword": "$(preserve.admin)"}}
	databases := map[string]object{"InItsConnectionDetails": aDatabase(), "InItsSpec": withPlaceholder}
	for name, database := range databases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.input = object{"generate": []any{object{"name": "admin", "resource": "secret", "key": "password", "alsoIn": []any{"db"}}}}
			whole := func() manifests {
				return withBystanders(manifests{"secret": aSecret("secret", object{"username": "orders"}), "db": database})
			}
			s.start(whole)
			password := s.data("secret", "password")
			if name == "InItsConnectionDetails" {
				s.details["db"] = map[string][]byte{"password": []byte(password)}
			}
			s.always(func() {
				if s.has("secret") {
					s.wantData("secret", "password", password)
				}
			})

			s.edit(func() manifests { return withBystanders(oneSecret(object{"username": "orders"})) })
			s.settle()
			s.wantWaiting()
			s.deleteSecretByHand()
			s.settle()

			s.edit(whole)
			s.settle()
			s.wantData("secret", "password", password)
			s.wantAccepted()
		})
	}
}

func TestRenamedContainerKeepsItsKey(t *testing.T) {
	playEdit(t, func(s *story, edited bool) manifests {
		container := withVariable("SECRET_KEY_BASE", s.draw())
		container["name"] = either(edited, "app", "web")
		return manifests{"app": aDeployment(container)}
	}, func(s *story) { s.fieldMustStay("app", "spec") }).wantWaiting()
}

func TestMovedPasswordIsNotDrawnAgain(t *testing.T) {
	t.Run("ToAnExistingSecret", func(t *testing.T) {
		playEdit(t, func(s *story, edited bool) manifests {
			if !edited {
				return manifests{"app": aRelease(object{"auth": object{"password": s.draw()}})}
			}
			return manifests{"app": aRelease(object{"auth": object{"existingSecret": "new"}}), "new": aSecret("new", object{"password": s.draw()})}
		}, func(s *story) { s.always(func() { s.wantAbsent("new") }) }).wantWaiting()
	})
	t.Run("ToADeeperPath", func(t *testing.T) {
		playEdit(t, func(s *story, edited bool) manifests {
			password := s.draw()
			return manifests{"app": aRelease(either(edited, object{"postgresqlPassword": password}, object{"auth": object{"password": password}}))}
		}, func(s *story) { s.fieldMustStay("app", "spec.forProvider.values") }).wantWaiting()
	})
	t.Run("WithItsSecret", func(t *testing.T) {
		playEdit(t, func(s *story, edited bool) manifests {
			name := either(edited, "old", "new")
			return withBystanders(manifests{name: aSecret(name, object{"password": s.draw()})})
		}, func(s *story) { s.always(func() { s.wantAbsent("new") }) }).wantWaiting()
	})
}

func TestHostInASecretCanBeCleared(t *testing.T) {
	playEdit(t, func(_ *story, edited bool) manifests {
		return oneSecret(object{"REPLICA_HOST": either(edited, "db-1.c9akciq32.eu-west-1.rds.amazonaws.com", "")})
	}, nil).wantData("secret", "REPLICA_HOST", "")
}

func TestSpentTokenIsNotIdleWhileABlankIsFilled(t *testing.T) {
	playEdit(t, func(s *story, edited bool) manifests {
		return oneSecret(object{"password": either(edited, s.draw(), "")})
	}, func(s *story) {
		s.rotate("2027-01")
		s.settle()
		s.mustStay("secret", "password")
	}).wantAccepted()
}

func TestRenamedKeyWaitsEvenIfItsValueReadsAsWords(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		return oneSecret(either(edited, object{"ENCRYPTION_KEY": "Q7n3O21lkaSk"}, object{"APP_KEY": "AwbssMFk1wux"}))
	}, nil)
	s.wantField("secret", "data", object{"ENCRYPTION_KEY": b64("Q7n3O21lkaSk")})
}

func TestEveryCopyGoesWithTheReader(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		if edited {
			s.annotations["preserve.fn.crossplane.io/allow"] = "db:delete"
			return withBystanders(manifests{})
		}
		password := s.draw()
		render := oneSecret(object{"password": password})
		render["db"], render["app"] = aDatabase(), aSecret("app", object{"url": "pg://app:" + password + "@db"})
		return withBystanders(render)
	}, nil)
	s.wantAbsent("app")
	s.wantAccepted()
}
