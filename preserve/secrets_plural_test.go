package preserve

import (
	"strings"
	"testing"
)

// These stories are about a field that has the passwords of several users.

// plurals are the ways to write such a field.
var plurals = map[string]func(passwords []string) any{
	"List":   func(passwords []string) any { return listOf(passwords) },
	"Commas": func(passwords []string) any { return strings.Join(passwords, ",") },
}

func listOf(texts []string) (items []any) {
	for _, text := range texts {
		items = append(items, text)
	}
	return items
}

func (s *story) drawForEach(users []string) (passwords []string) {
	for range users {
		passwords = append(passwords, s.draw())
	}
	return passwords
}

func TestEachOfSeveralPasswordsStays(t *testing.T) {
	for path, passwords := range map[string]func(string) any{
		"passwords[0]":  func(password string) any { return []any{password} },
		"passwords.ann": func(password string) any { return object{"ann": password} },
	} {
		t.Run(path, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return manifests{"kafka": aRelease(object{"passwords": passwords(s.draw()), "replicas": either(edited, "1", "3")})}
			}, func(s *story) { s.fieldMustStay("kafka", inValues+path) })
			s.wantAccepted()
			s.wantField("kafka", inValues+"replicas", "3")
		})
	}
}

func TestListOfUsersWaitsWithItsRandomPasswords(t *testing.T) {
	edits := map[string]string{"Appended": "ann cat bob", "Inserted": "bob ann cat", "Replaced": "ann bob", "Swapped": "cat ann", "Removed": "cat"}
	for form, plural := range plurals {
		for name, after := range edits {
			t.Run(form+name, func(t *testing.T) {
				s := playEdit(t, func(s *story, edited bool) manifests {
					users := strings.Fields(either(edited, "ann cat", after))
					return manifests{"kafka": aRelease(object{"users": listOf(users), "passwords": plural(s.drawForEach(users))})}
				}, func(s *story) {
					passwords := s.field("kafka", inValues+"passwords")
					s.always(func() {
						s.wantField("kafka", inValues+"users", []any{"ann", "cat"})
						s.wantField("kafka", inValues+"passwords", passwords)
					})
				})
				s.wantWaiting()
			})
		}
	}
}

func TestListOfUsersArrivesWithARotation(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		users := strings.Fields(either(edited, "ann", "bob ann"))
		return manifests{"kafka": aRelease(object{"users": listOf(users), "passwords": strings.Join(s.drawForEach(users), ",")})}
	}, nil)
	s.rotate("kafka:" + inValues + "passwords=1")
	s.settle()
	s.wantAccepted()
	s.wantField("kafka", inValues+"users", []any{"bob", "ann"})
	if !strings.Contains(s.text("kafka", inValues+"passwords"), ",") {
		s.fatalf("two users have one password")
	}
}

func TestListOfUsersArrivesWithItsLiteralPasswords(t *testing.T) {
	for form, plural := range plurals {
		t.Run(form, func(t *testing.T) {
			s := playEdit(t, func(_ *story, edited bool) manifests {
				return manifests{"kafka": aRelease(object{
					"users":     either(edited, []any{"ann"}, []any{"bob", "ann"}),
					"passwords": plural(either(edited, []string{strongA}, []string{strongB, strongA})),
				})}
			}, nil)
			s.wantAccepted()
			s.wantField("kafka", inValues+"users", []any{"bob", "ann"})
			s.wantField("kafka", inValues+"passwords", plural([]string{strongB, strongA}))
		})
	}
}

func TestUserIsAddedFreelyIfASecretHasEachPassword(t *testing.T) {
	var ofAnn string
	s := playEdit(t, func(s *story, edited bool) manifests {
		users := strings.Fields(either(edited, "ann", "bob ann"))
		passwords, data := s.drawForEach(users), object{}
		for i, user := range users {
			data[user+"-password"] = passwords[i]
		}
		return manifests{"secret": aSecret("secret", data), "kafka": aRelease(object{"users": listOf(users), "passwords": listOf(passwords)})}
	}, func(s *story) { ofAnn = s.mustStay("secret", "ann-password") })
	s.wantAccepted()
	s.wantField("kafka", inValues+"users", []any{"bob", "ann"})
	s.wantField("kafka", inValues+"passwords", []any{s.data("secret", "bob-password"), ofAnn})
}

func TestOneMorePasswordBetweenCommasIsNeverLeftOutSilently(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		return oneSecret(object{"client-passwords": s.draw() + "," + s.draw() + either(edited, "", ","+s.draw())})
	}, func(s *story) { s.mustStay("secret", "client-passwords") })
	s.wantWaiting()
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

func TestFileNamedPasswordsGainsAUser(t *testing.T) {
	var ofAnn string
	s := playEdit(t, func(s *story, edited bool) manifests {
		return oneSecret(object{"passwords": "ann:" + s.draw() + "\n" + either(edited, "", "bob:"+s.draw()+"\n")})
	}, func(s *story) { ofAnn = s.data("secret", "passwords") })
	s.wantAccepted()
	if !strings.HasPrefix(s.data("secret", "passwords"), ofAnn+"bob:") {
		s.fatalf("ann has lost her password, or bob has none")
	}
}

func TestSettingNamedPasswordsArrives(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		return manifests{"app": aRelease(object{"maxPasswords": either(edited, "5", "10")})}
	}, nil)
	s.wantField("app", inValues+"maxPasswords", "10")
}
