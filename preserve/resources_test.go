package preserve

import (
	"strings"
	"testing"
)

// pasteEntries allows all that the condition offers, as a person would.
func (s *story) pasteEntries() {
	s.t.Helper()
	var entries []string
	for line := range strings.Lines(s.last.GetConditions()[0].GetMessage()) {
		if _, entry, offers := strings.Cut(line, " Allow with "); offers {
			entries = append(entries, strings.TrimSpace(entry))
		}
	}
	s.annotations["preserve.fn.crossplane.io/allow"] = strings.Join(entries, ", ")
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
