package preserve

import (
	"strings"
	"testing"
)

// pasteEntries allows all that the condition offers, as a person would.
func (s *story) pasteEntries() {
	s.annotations["preserve.fn.crossplane.io/allow"] = strings.Join(s.last.offered(), ", ")
}

func aManaged(group, kind, name string, parameters object) object {
	return object{"apiVersion": group + ".aws.m.upbound.io/v1beta1", "kind": kind, "metadata": object{"name": name}, "spec": object{"forProvider": parameters}}
}

// The count of most of the XR has no record, so it holds only because nothing new is created.
func TestMostOfTheXRGoesOnWaiting(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		if edited {
			return withBystanders(manifests{})
		}
		return manifests{"db": aDatabase(), "key": aManaged("iam", "AccessKey", "key", object{})}
	}, func(s *story) { s.fieldMustStay("key", "kind") })
	s.wantWaiting()
	s.wantAbsent("colours")

	s.forgetInvariants()
	s.pasteEntries()
	s.settle()
	s.wantAccepted()
	s.wantAbsent("key")
	s.wantData("colours", "about", "colours")
}

func TestEditedPasswordWaitsWithItsCopyInAURLThatWaits(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		password, region := either(edited, strongA, strongB), either(edited, "us-east-1", "eu-west-1")
		return manifests{
			"db":     aManaged("rds", "Instance", "db", object{"region": region}),
			"secret": aSecret("secret", object{"password": password, "url": "pg://app:" + password + "@db." + region + ".example.org"}),
		}
	}, func(s *story) {
		s.mustStay("secret", "password")
		s.mustStay("secret", "url")
	})
	s.wantWaiting()

	s.forgetInvariants()
	s.pasteEntries()
	s.settle()
	s.wantAccepted()
	s.wantData("secret", "password", strongB)
	s.wantData("secret", "url", "pg://app:"+strongB+"@db.eu-west-1.example.org")
}

// Many strings wait with one region. Their lines must not crowd its entry out.
func TestFullMessageOffersItsEntriesFirst(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		region, data := either(edited, "us-east-1", "eu-west-1"), object{}
		for key := range strings.SplitSeq("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "") {
			data[key] = either(edited, "old", "new in "+region)
		}
		return manifests{"a-settings": aConfigMap(data), "z-db": aManaged("rds", "Instance", "db", object{"region": region})}
	}, nil)
	s.pasteEntries()
	s.settle()
	s.wantAccepted()
	s.wantData("a-settings", "Z", "new in eu-west-1")
}

// besideARegionThatWaits adds a database to a render. Once edited, its region waits.
func besideARegionThatWaits(edited bool, render manifests) manifests {
	render["db"] = aManaged("rds", "Instance", "db", object{"region": either(edited, "us-east-1", "eu-west-1")})
	return render
}

// withRenamedRegion gives a Secret a key whose edit keeps all of it as it is live.
func withRenamedRegion(edited bool, data object) object {
	data[either(edited, "REGION", "AWS_REGION")] = either(edited, "us-east-1", "eu-west-1")
	return aSecret("secret", data)
}

func TestNewCopyGetsThePasswordOfASecretThatIsHeldWhole(t *testing.T) {
	var live string
	s := playEdit(t, func(s *story, edited bool) manifests {
		password := s.draw()
		render := manifests{"secret": withRenamedRegion(edited, object{"password": password})}
		if edited {
			render["copy"] = aSecret("copy", object{"password": password})
		}
		return besideARegionThatWaits(edited, render)
	}, func(s *story) { live = s.mustStay("secret", "password") })
	s.wantData("copy", "password", live)

	s.pasteEntries()
	s.settle()
	s.wantAccepted()
	s.wantData("copy", "password", live)
}

func TestPlaceholdersOutliveAHoldOfTheirSecret(t *testing.T) {
	secrets := map[string]func(edited bool) (key string, secret object){
		"HeldWhole": func(edited bool) (string, object) { return "secret", withRenamedRegion(edited, object{}) },
		"NotCreated": func(edited bool) (string, object) {
			key := either(edited, "secret", "renamed")
			return key, aSecret(key, object{"user": "app"})
		},
	}
	for name, secretOf := range secrets {
		t.Run(name, func(t *testing.T) {
			s := playEdit(t, func(s *story, edited bool) manifests {
				key, secret := secretOf(edited)
				s.input = object{"generate": []any{object{"name": "admin", "resource": key, "key": "password", "alsoIn": []any{"release"}}}}
				release := aRelease(object{"command": "redis-cli -a $(preserve.admin) ping", "htpasswd": "admin:$(preserve.admin|bcrypt)"})
				return besideARegionThatWaits(edited, manifests{key: secret, "release": release})
			}, func(s *story) {
				s.mustStay("secret", "password")
				s.fieldMustStay("release", inValues+"command")
				s.fieldMustStay("release", inValues+"htpasswd")
			})
			s.wantWaiting()
		})
	}
}

func TestCopyWaitsForASecretThatIsNotCreated(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		password, render := s.draw(), manifests{"release": aRelease(object{"command": "ping"})}
		if edited {
			render["secret"] = aSecret("secret", object{"password": password, "host": "db.eu-west-1.example.org"})
			render["release"] = aRelease(object{"command": "redis-cli -a " + password + " ping"})
		}
		return besideARegionThatWaits(edited, render)
	}, nil)
	s.wantAbsent("secret")
	s.wantField("release", inValues+"command", "ping")
}

func TestEditedPasswordWaitsWithItsHost(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		data := object{"password": either(edited, strongA, strongB), "host": either(edited, "old.example.org", "db.eu-west-1.example.org")}
		return besideARegionThatWaits(edited, oneSecret(data))
	}, func(s *story) { s.mustStay("secret", "password") })
	s.wantWaiting()
}

// The story fails if the pipeline stops.
func TestRuleRejectsNothingInAResourceThatIsHeldWhole(t *testing.T) {
	s := playEdit(t, func(s *story, edited bool) manifests {
		s.input = object{"rules": []any{object{"fields": []any{object{"path": inValues + "auth", "policy": "Reject"}}}}}
		values := object{"auth": object{"password": s.draw()}, "args": either(edited, []any{"serve"}, []any{"serve", "--region", "eu-west-1"})}
		return besideARegionThatWaits(edited, manifests{"release": aRelease(values)})
	}, nil)
	s.wantField("release", inValues+"args", []any{"serve"})
}
