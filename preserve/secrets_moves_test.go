package preserve

import (
	"strconv"
	"strings"
	"testing"
)

// movesIntoASecret are the ways to have a password in a resource, and then only a reference to it.
var movesIntoASecret = map[string]struct {
	inline    func(password string) object
	referring object
	path      string
}{
	"ValueFrom": {
		inline: func(password string) object { return aDeployment(withVariable("DB_PASSWORD", password)) },
		referring: aDeployment(object{"env": []any{
			object{"name": "DB_PASSWORD", "valueFrom": object{"secretKeyRef": object{"name": "secret", "key": "password"}}},
		}}),
		path: inContainer + "env[0].value",
	},
	"ValueFromOfAKey": {
		inline: func(password string) object { return aDeployment(withVariable("ENCRYPTION_KEY", password)) },
		referring: aDeployment(object{"env": []any{
			object{"name": "ENCRYPTION_KEY", "valueFrom": object{"secretKeyRef": object{"name": "secret", "key": "password"}}},
		}}),
		path: inContainer + "env[0].value",
	},
	"Object": {
		inline:    func(password string) object { return aRelease(object{"password": password}) },
		referring: aRelease(object{"password": object{"secretName": "secret", "key": "password"}}),
		path:      inValues + "password",
	},
	"ObjectForAList": {
		inline: func(password string) object {
			return aRelease(object{"env": []any{object{"name": "ENCRYPTION_KEY", "value": password}}})
		},
		referring: aRelease(object{"env": object{"fromSecret": "secret"}}),
		path:      inValues + "env[0].value",
	},
	"ListForAnObject": {
		inline:    func(password string) object { return aRelease(object{"env": object{"DB_PASSWORD": password}}) },
		referring: aRelease(object{"env": []any{object{"fromSecret": "secret"}}}),
		path:      inValues + "env.DB_PASSWORD",
	},
	"StringForAnObject": {
		inline:    func(password string) object { return aRelease(object{"auth": object{"password": password}}) },
		referring: aRelease(object{"auth": "secret"}),
		path:      inValues + "auth.password",
	},
	"ObjectForAKey": {
		inline:    func(password string) object { return aRelease(object{"encryptionKey": password}) },
		referring: aRelease(object{"encryptionKey": object{"secretName": "secret", "key": "password"}}),
		path:      inValues + "encryptionKey",
	},
}

func TestPasswordThatGivesWayToAReferenceWaits(t *testing.T) {
	for name, c := range movesIntoASecret {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				if edited {
					return manifests{"secret": aSecret("secret", object{"password": s.draw()}), "app": c.referring}
				}
				return manifests{"app": c.inline(s.draw())}
			}, func(s *story) { s.fieldMustStay("app", c.path) })
			s.wantWaiting()
			s.wantAbsent("secret")

			s.forgetInvariants()
			s.annotations["preserve.fn.crossplane.io/allow"] = "app:" + c.path + "="
			s.settle()
			s.wantAccepted()
			if s.text("app", c.path) != "" || !s.has("secret") {
				s.fatalf("the reference does not arrive although it is allowed")
			}
		})
	}
}

func TestPasswordMovesIntoASecretInTwoSteps(t *testing.T) {
	for name, c := range movesIntoASecret {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.start(func() manifests { return manifests{"app": c.inline(s.draw())} })
			live := s.text("app", c.path)

			s.start(func() manifests {
				password := s.draw()
				return manifests{"secret": aSecret("secret", object{"password": password}), "app": c.inline(password)}
			})
			s.start(func() manifests {
				return manifests{"secret": aSecret("secret", object{"password": s.draw()}), "app": c.referring}
			})
			s.wantAccepted()
			s.wantData("secret", "password", live)
			if s.text("app", c.path) != "" {
				s.fatalf("the reference does not arrive")
			}
		})
	}
}

// eachReference yields a field and a reference for it. Some read as weak values, and some as strong ones.
func eachReference(yield func(field, reference string) bool) {
	for _, field := range []string{"password", "encryptionKey"} {
		for _, reference := range []string{"${DB_PASSWORD}", "${SECRET_KEY}", "vault://kv/x7/db#pw"} {
			if !yield(field, reference) {
				return
			}
		}
	}
}

func TestReferenceWaitsWithTheSecretThatComesWithIt(t *testing.T) {
	for field, reference := range eachReference {
		t.Run(field+"="+reference, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				drawn := s.draw()
				render := manifests{"app": aRelease(object{field: either(edited, drawn, reference)})}
				if edited {
					render["secret"] = aSecret("secret", object{field: drawn})
				}
				return render
			}, func(s *story) { s.fieldMustStay("app", inValues+field) })
			s.wantWaiting()
			s.wantAbsent("secret")

			s.forgetInvariants()
			s.rotate("app:" + inValues + field + "=1")
			s.settle()
			s.wantAccepted()
			s.wantField("app", inValues+field, reference)
			if !s.has("secret") {
				s.fatalf("the Secret does not follow the reference")
			}
		})
	}
}

func TestTwoReferencesDoNotVouchForEachOther(t *testing.T) {
	for field, reference := range eachReference {
		t.Run(field+"="+reference, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				drawn := s.draw()
				return manifests{
					"app":    aRelease(object{field: either(edited, drawn, reference)}),
					"worker": aRelease(object{field: either(edited, drawn, "$(PG_PASSWORD)")}),
				}
			}, func(s *story) { s.fieldMustStay("app", inValues+field) })
			s.wantWaiting()
		})
	}
}

func TestReferenceArrivesIfASecretHasTheValue(t *testing.T) {
	for field, reference := range eachReference {
		t.Run(field+"="+reference, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				drawn := s.draw()
				return manifests{
					"secret": aSecret("secret", object{field: drawn}),
					"app":    aRelease(object{field: either(edited, drawn, reference)}),
				}
			}, func(s *story) { s.mustStay("secret", field) })
			s.wantAccepted()
			s.wantField("app", inValues+field, reference)
		})
	}
}

func TestLiteralMovesBehindAReferenceInOneStep(t *testing.T) {
	for _, literal := range []string{strongA, "changeme"} {
		t.Run(literal, func(t *testing.T) {
			s := playEdit(t, func(_ *story, edited bool) manifests {
				render := manifests{"app": aRelease(object{"password": either(edited, literal, "${DB_PASSWORD}")})}
				if edited {
					render["secret"] = aSecret("secret", object{"DB_PASSWORD": literal})
				}
				return render
			}, nil)
			s.wantAccepted()
			s.wantField("app", inValues+"password", "${DB_PASSWORD}")
			s.wantData("secret", "DB_PASSWORD", literal)
		})
	}
}

func TestKeyThatBecomesPartOfAURLArrives(t *testing.T) {
	var live string
	s := playEdit(t, func(s *story, edited bool) manifests {
		key := s.draw()
		render := oneSecret(object{"password": key})
		render["app"] = aRelease(object{"secret": either(edited, key, "redis://app:"+key+"@redis/0")})
		return render
	}, func(s *story) { live = s.mustStay("secret", "password") })
	s.wantAccepted()
	s.wantField("app", inValues+"secret", "redis://app:"+live+"@redis/0")
}

func TestPasswordWaitsWhileItsPlaceChangesShape(t *testing.T) {
	inObject := func(kind, password string) object {
		workload := aDeployment(withVariable("DB_PASSWORD", password))
		workload["kind"] = kind
		return object{"apiVersion": "kubernetes.m.crossplane.io/v1alpha1", "kind": "Object", "spec": object{"forProvider": object{"manifest": workload}}}
	}
	cases := map[string]struct {
		render func(edited bool, password string) object
		path   string
	}{
		"MapBecomesAList": {func(edited bool, p string) object {
			return aRelease(object{"env": either[any](edited, object{"DB_PASSWORD": p}, []any{object{"name": "DB_PASSWORD", "value": p}})})
		}, inValues + "env.DB_PASSWORD"},
		"UsersBecomeAMap": {func(edited bool, p string) object {
			return aRelease(object{"users": either[any](edited, []any{object{"name": "ann", "password": p}}, object{"ann": object{"password": p}})})
		}, inValues + "users[0].password"},
		"ValueIsUnwrapped": {func(edited bool, p string) object {
			return aRelease(object{"password": either[any](edited, object{"value": p}, p)})
		}, inValues + "password.value"},
		"KeyIsUnwrapped": {func(edited bool, p string) object {
			return aRelease(object{"secretKey": either[any](edited, object{"value": p}, p)})
		}, inValues + "secretKey.value"},
		"ManifestOfAnotherKind": {func(edited bool, p string) object {
			return inObject(either(edited, "Deployment", "StatefulSet"), p)
		}, "spec.forProvider.manifest." + inContainer + "env[0].value"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"app": c.render(edited, s.draw())}
			}, func(s *story) { s.fieldMustStay("app", c.path) })
			s.wantWaiting()
		})
	}
}

func TestCopyThatWaitsLeavesWhatItWouldReplace(t *testing.T) {
	source := object{"secretKeyRef": object{"name": "secret", "key": "password"}}
	s := playEdit(t, func(s *story, edited bool) manifests {
		password := s.draw()
		variable := either(edited, object{"name": "DB_AUTH", "valueFrom": source}, object{"name": "DB_AUTH", "value": password})
		return manifests{"secret": aSecret("secret", object{"password": password}), "app": aDeployment(object{"env": []any{variable}})}
	}, func(s *story) { s.fieldMustStay("app", inContainer+"env[0].valueFrom.secretKeyRef.key") })
	s.wantWaiting()
}

func TestValueBelowACredentialsNameStays(t *testing.T) {
	for _, name := range []string{"password", "secretKey"} {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"app": aRelease(object{name: object{"value": s.draw()}, "replicas": either(edited, "1", "2")})}
			}, func(s *story) { s.fieldMustStay("app", inValues+name+".value") })
			s.wantAccepted()
		})
	}
}

func TestValueBelowAPasswordsNameStaysWithItsUser(t *testing.T) {
	for path, user := range map[string]func(string) any{
		"username":       func(name string) any { return name },
		"username.value": func(name string) any { return object{"value": name} },
	} {
		t.Run(path, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"app": aRelease(object{"username": user(either(edited, "ann", "bob")), "password": object{"value": s.draw()}})}
			}, func(s *story) {
				s.fieldMustStay("app", inValues+path)
				s.fieldMustStay("app", inValues+"password.value")
			})
			s.wantWaiting()
		})
	}
}

func TestItemsKeepTheValuesBelowTheirKeys(t *testing.T) {
	var ofBlue string
	s := playEdit(t, func(s *story, edited bool) manifests {
		blue := object{"host": "blue", "apiKey": object{"value": s.draw()}}
		green := object{"host": "green", "apiKey": object{"value": s.draw()}}
		return manifests{"app": aRelease(object{"servers": either(edited, []any{blue, green}, []any{green, blue})})}
	}, func(s *story) { ofBlue = s.text("app", inValues+"servers[0].apiKey.value") })
	s.wantAccepted()
	s.wantField("app", inValues+"servers[1].apiKey.value", ofBlue)
}

// switchesUser adds a Secret for the user app, and points a client from the administrator to that.
func switchesUser(client func(s *story, render manifests, user, password string)) func(*story, bool) manifests {
	return func(s *story, edited bool) manifests {
		ofAdmin, ofApp := s.draw(), s.draw()
		render := manifests{"admin": aSecret("admin", object{"password": ofAdmin})}
		if edited {
			render["app"] = aSecret("app", object{"username": "app", "password": ofApp})
		}
		client(s, render, either(edited, "admin", "app"), either(edited, ofAdmin, ofApp))
		return render
	}
}

func adminsPasswordIsNotLent(s *story) {
	live := s.mustStay("admin", "password")
	s.always(func() {
		if s.data("app", "password") == live {
			s.fatalf("the new user has the administrator's password")
		}
	})
}

func TestClientSwitchesToANewUser(t *testing.T) {
	t.Run("Secret", func(t *testing.T) {
		s := playEdit(t, switchesUser(func(_ *story, render manifests, user, password string) {
			render["client"] = aSecret("client", object{"username": user, "password": password})
		}), adminsPasswordIsNotLent)
		s.wantAccepted()
		s.wantData("client", "username", "app")
		s.wantData("client", "password", s.data("app", "password"))
	})
	t.Run("ConnectionDetails", func(t *testing.T) {
		s := playEdit(t, switchesUser(func(s *story, _ manifests, user, password string) {
			s.renderedDetails = map[string][]byte{"username": []byte(user), "password": []byte(password)}
		}), adminsPasswordIsNotLent)
		s.wantAccepted()
		if string(s.details[composite]["password"]) != s.data("app", "password") {
			s.fatalf("the connection details lack the new user's password")
		}
	})
}

// With no name beside it, the client's password may also be one of its own that had the same value.
func TestClientThatMayHaveSwitchedWaitsForAToken(t *testing.T) {
	s := playEdit(t, switchesUser(func(_ *story, render manifests, _, password string) {
		render["client"] = aDeployment(withVariable("DB_PASSWORD", password))
	}), adminsPasswordIsNotLent)
	s.wantWaiting()
	s.wantAbsent("app")

	s.rotate("client=1")
	s.settle()
	s.wantAccepted()
	s.wantField("client", inContainer+"env[0].value", s.data("app", "password"))
}

func TestNewUserDoesNotGetTheTokenThatAClientLeaves(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		ofAdmin, ofApp := s.draw(), s.draw()
		render := manifests{"admin": aSecret("admin", object{"token": ofAdmin}), "client": aDeployment(withVariable("API_TOKEN", either(edited, ofAdmin, ofApp)))}
		if edited {
			render["app"] = aSecret("app", object{"token": ofApp})
		}
		return render
	}, nil)
	s.wantWaiting()
	s.wantAbsent("app")
}

func TestNewUserOutsideASecretDoesNotGetThePasswordThatAClientLeaves(t *testing.T) {
	clients := map[string]func(password string) object{
		"Deployment": func(password string) object { return aDeployment(withVariable("DB_PASSWORD", password)) },
		"Secret":     func(password string) object { return aSecret("client", object{"password": password}) },
	}
	for name, client := range clients {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				ofAdmin, ofApp := s.draw(), s.draw()
				auth := object{"postgresPassword": ofAdmin}
				if edited {
					auth["username"], auth["password"] = "app", ofApp
				}
				return manifests{"db": aRelease(auth), "client": client(either(edited, ofAdmin, ofApp))}
			}, func(s *story) {
				s.fieldMustStay("db", inValues+"postgresPassword")
				s.always(func() {
					if s.text("db", inValues+"password") == s.text("db", inValues+"postgresPassword") {
						s.fatalf("the new user has the administrator's password")
					}
				})
			})
			s.wantWaiting()

			s.rotate("client=1")
			s.settle()
			s.wantAccepted()
			if s.text("db", inValues+"password") == "" {
				s.fatalf("the new user has no password")
			}
		})
	}
}

func TestItemsKeepTheirRandomKeys(t *testing.T) {
	cases := map[string]struct{ before, rendered, after string }{
		"Reordered":    {"tempo loki", "loki tempo", "loki tempo"},
		"Appended":     {"loki", "loki tempo", "loki tempo"},
		"Inserted":     {"loki", "tempo loki", "tempo loki"},
		"GeneratedIDs": {"AKIA7QZ3K2M4 AKIAJ5V8D1PZ", "AKIAJ5V8D1PZ AKIA7QZ3K2M4", "AKIAJ5V8D1PZ AKIA7QZ3K2M4"},
		// An item with no name may be an edited one, so the list waits.
		"OneGoesAndOneComes": {"tempo loki", "loki mimir", "tempo loki"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			keysIn := func(s *story) map[string]any {
				keys := map[string]any{}
				users, _ := s.field("release", inValues+"users").([]any)
				for _, item := range users {
					user, _ := item.(object)
					id, _ := user["accessKey"].(string)
					keys[id] = user["secretKey"]
				}
				return keys
			}
			var before map[string]any
			s := playEdit(t, func(s *story, edited bool) manifests {
				var users []any
				for id := range strings.FieldsSeq(either(edited, c.before, c.rendered)) {
					users = append(users, object{"accessKey": id, "secretKey": s.draw(), "policy": "readwrite"})
				}
				return manifests{"release": aRelease(object{"users": users})}
			}, func(s *story) { before = keysIn(s) })

			if wantWaiting := c.after != c.rendered; s.waiting() != wantWaiting {
				s.fatalf("want waiting to be %t", wantWaiting)
			}
			after := keysIn(s)
			for id := range strings.FieldsSeq(c.after) {
				for owner, key := range before {
					if (after[id] == key) != (id == owner) || after[id] == nil {
						s.fatalf("%s lacks its own key, or has that of %s", id, owner)
					}
				}
			}
		})
	}
}

func TestItemKeepsAnIDThatIsRandomToo(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		user := object{"accessKey": s.draw(), "secretKey": s.draw(), "policy": either(edited, "readwrite", "readonly")}
		return manifests{"release": aRelease(object{"users": []any{user}})}
	}, func(s *story) {
		s.fieldMustStay("release", inValues+"users[0].accessKey")
		s.fieldMustStay("release", inValues+"users[0].secretKey")
	})
	s.wantAccepted()
	s.wantField("release", inValues+"users[0].policy", "readonly")
}

func TestIDThatIsAPositionPassesNoPasswordOn(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		var servers []any
		for i, host := range strings.Fields(either(edited, "alpha beta", "beta")) {
			servers = append(servers, object{"id": strconv.Itoa(i), "host": host, "password": s.draw()})
		}
		return manifests{"release": aRelease(object{"servers": servers})}
	}, func(s *story) { s.fieldMustStay("release", inValues+"servers[1].password") })
	s.wantWaiting()
}
