package preserve

import (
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

func TestReferenceIsNoNewPassword(t *testing.T) {
	for _, reference := range []string{"${DB_PASSWORD}", "vault://kv/x7/db#pw"} {
		t.Run(reference, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"app": aRelease(object{"password": either(edited, s.draw(), reference)})}
			}, func(s *story) { s.fieldMustStay("app", inValues+"password") })
			s.wantWaiting()
		})
	}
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

func TestListOfPasswordsInAStringWaitsWithItsUsers(t *testing.T) {
	cases := map[string]struct {
		holder func(object) object
		users  string
	}{
		"Secret": {func(data object) object { return aSecret("kafka", data) }, "data.client-users"},
		"Values": {aRelease, inValues + "client-users"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"kafka": c.holder(object{
					"client-users":     either(edited, "ann,cat", "bob,ann,cat"),
					"client-passwords": s.draw() + "," + s.draw() + either(edited, "", ","+s.draw()),
				})}
			}, func(s *story) { s.fieldMustStay("kafka", c.users) })
			s.wantWaiting()
		})
	}
}
