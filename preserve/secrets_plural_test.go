package preserve

import (
	"strings"
	"testing"
)

// These stories are about a field that has the passwords of several users.

// aKafka has a list of users, and a random password for each between commas.
func aKafka(s *story, users ...any) manifests {
	var passwords []string
	for range users {
		passwords = append(passwords, s.draw())
	}
	return manifests{"kafka": aRelease(object{"users": users, "passwords": strings.Join(passwords, ",")})}
}

func TestPasswordInAMapOfPasswordsStays(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		passwords := object{"ann": s.draw()}
		if edited {
			passwords["aaron"] = s.draw()
		}
		return manifests{"app": aRelease(object{"passwords": passwords})}
	}, func(s *story) { s.fieldMustStay("app", inValues+"passwords.ann") })
	s.wantAccepted()
	if s.text("app", inValues+"passwords.aaron") == "" {
		s.fatalf("the new user has no password")
	}
}

func TestListOfUsersWaitsForTheRotationOfItsPasswords(t *testing.T) {
	before := []any{"ann", "cat"}
	for name, after := range map[string][]any{
		"Appended": {"ann", "cat", "bob"},
		"Inserted": {"bob", "ann", "cat"},
		"Replaced": {"ann", "bob"},
		"Swapped":  {"cat", "ann"},
		"Removed":  {"cat"},
	} {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				return aKafka(s, either(edited, before, after)...)
			}, func(s *story) {
				s.fieldMustStay("kafka", inValues+"passwords")
				s.always(func() { s.wantField("kafka", inValues+"users", before) })
			})
			s.wantWaiting()

			s.forgetInvariants()
			s.rotate("kafka:" + inValues + "passwords=1")
			s.settle()
			s.wantAccepted()
			s.wantField("kafka", inValues+"users", after)
			if got := strings.Split(s.text("kafka", inValues+"passwords"), ","); len(got) != len(after) {
				s.fatalf("%d users have %d passwords", len(after), len(got))
			}
		})
	}
}

func TestListOfUsersArrivesWithItsLiteralPasswords(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		return manifests{"kafka": aRelease(object{
			"users":     either(edited, []any{"ann"}, []any{"bob", "ann"}),
			"passwords": either(edited, strongA, strongB+","+strongA),
		})}
	}, nil)
	s.wantAccepted()
	s.wantField("kafka", inValues+"users", []any{"bob", "ann"})
	s.wantField("kafka", inValues+"passwords", strongB+","+strongA)
}

func TestUsersRoleArrivesBesideRandomPasswords(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		return aKafka(s, object{"name": "ann", "role": either(edited, "read", "write")})
	}, func(s *story) { s.fieldMustStay("kafka", inValues+"passwords") })
	s.wantAccepted()
	s.wantField("kafka", inValues+"users[0].role", "write")
}

func TestPositionInAListOfPasswordsLendsNone(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		password := s.draw()
		render := oneSecret(object{either(edited, "cat-password", "bob-password"): password})
		render["kafka"] = aRelease(object{"passwords": []any{password}})
		return render
	}, func(s *story) { s.mustStay("secret", "cat-password") })
	s.wantWaiting()
	s.wantData("secret", "bob-password", "")
}

func TestRandomCommaIsNoFurtherPassword(t *testing.T) {
	s := newStory(t)
	comma := "x"
	s.start(func() manifests { return oneSecret(object{"client-passwords": s.draw() + comma + s.draw()}) })
	s.mustStay("secret", "client-passwords")

	comma = ","
	s.settle()
	s.wantAccepted()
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
