package preserve

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"sigs.k8s.io/yaml"
)

// These stories are about the fourth and fifth laws of secrets: every copy has the live text
// in its own encoding, and what belongs together changes together.

func sha256Hex(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func TestKeptPasswordKeepsItsYAMLQuotes(t *testing.T) {
	// Without its quotes, each of these would be a comment, an alias, a tag or a map.
	for name, prefix := range map[string]string{"Comment": "#", "Alias": "*", "Tag": "!", "Map": "a: "} {
		for _, ownKey := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/ownKey=%t", name, ownKey), func(t *testing.T) {
				s := newStory(t)
				// Like toYaml, this quotes only a value that needs it.
				file := func(host, password string) string {
					text, err := yaml.Marshal(object{"database": object{"host": host, "password": password}})
					must(t, err)
					return string(text)
				}
				render := func(host, password string) manifests {
					data := object{"config.yaml": file(host, password)}
					if ownKey {
						data["password"] = password
					}
					return oneSecret(data)
				}
				live := prefix + s.draw()
				s.start(func() manifests { return render("blue", live) })

				s.edit(func() manifests { return render("green", s.draw()) })
				s.settle()
				s.wantData("secret", "config.yaml", file("green", live))
				s.wantAccepted()
			})
		}
	}
}

func TestDigestFitsItsPassword(t *testing.T) {
	cases := map[string]struct {
		holder func(data object) object
		digest func(password string) string
	}{
		"MD5InASecret": {
			holder: func(data object) object { return aSecret("users", data) },
			digest: func(password string) string { return fmt.Sprintf("%x", md5.Sum([]byte(password))) },
		},
		"SHA256InAConfigMap": {
			holder: aConfigMap,
			digest: func(password string) string {
				return "<orders><password_sha256_hex>" + sha256Hex(password) + "</password_sha256_hex></orders>"
			},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.always(func() { s.wantData("users", "verifier", c.digest(s.data("secret", "password"))) })
			s.start(func() manifests {
				password := s.draw()
				return manifests{
					"secret": aSecret("secret", object{"username": "orders", "password": password}),
					"users":  c.holder(object{"verifier": c.digest(password)}),
				}
			})

			s.wantOneRotation("1")
		})
	}
}

func TestUnknownDigestRotatesOnlyWithItsPassword(t *testing.T) {
	s := newStory(t)
	// Postgres adds the user's name, so this is no digest of the password alone.
	verifier := func(password string) string { return fmt.Sprintf("md5%x", md5.Sum([]byte(password+"app"))) }
	s.always(func() { s.wantData("users", "verifier", verifier(s.data("secret", "password"))) })
	s.start(func() manifests {
		password := s.draw()
		return manifests{"secret": aSecret("secret", object{"password": password}), "users": aSecret("users", object{"verifier": verifier(password)})}
	})
	changes := s.changesOf("secret", "data.password")

	s.rotate("1")
	s.settle()
	s.wantWaiting()

	s.rotate("1,users:data.verifier=1")
	s.settle()
	s.wantAccepted()
	if *changes != 1 {
		s.fatalf("the password changed %d times", *changes)
	}
}

func TestHtpasswdFollowsASteadyPassword(t *testing.T) {
	s := newStory(t)
	password := s.draw()
	s.always(func() {
		if !htpasswdAccepts(s.data("secret", "auth"), s.data("secret", "password")) {
			s.fatalf("the hash is not that of the live password")
		}
	})
	s.start(func() manifests {
		return oneSecret(object{"password": password, "auth": "orders:" + hashOf(t, password)})
	})

	password = s.draw()
	s.settle()
	s.wantData("secret", "password", password)
	s.wantAccepted()
}

func TestLoneHtpasswdLineRests(t *testing.T) {
	s := newStory(t)
	password := s.draw()
	s.edit(func() manifests { return oneSecret(object{"auth": "ops:" + hashOf(t, password)}) })
	s.reconcile()
	s.mustStay("secret", "auth")
	s.settle()
	s.wantAccepted()
}

// addCopy lets a random password settle, and then renders a new resource with it under the key "copy".
// It returns the live password.
func addCopy(s *story, alphabet string, copyOf func(password string) object) string {
	s.t.Helper()
	s.start(func() manifests { return oneSecret(object{"password": s.drawFrom(alphabet)}) })
	s.edit(func() manifests {
		password := s.drawFrom(alphabet)
		return manifests{"secret": aSecret("secret", object{"password": password}), "copy": copyOf(password)}
	})
	return s.mustStay("secret", "password")
}

func TestNewCopyGetsTheLivePassword(t *testing.T) {
	cases := map[string]struct {
		copyOf func(password string) object
		path   string
	}{
		"Flag":     {func(p string) object { return aDeployment(object{"args": []any{"--requirepass", p}}) }, inContainer + "args[1]"},
		"Variable": {func(p string) object { return aDeployment(withVariable("DB_PASSWORD", p)) }, inContainer + "env[0].value"},
		"Job":      {func(p string) object { return aJob(withVariable("PGPASSWORD", p)) }, inContainer + "env[0].value"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			live := addCopy(s, alphanumeric, c.copyOf)
			s.always(func() {
				if s.has("copy") {
					s.wantField("copy", c.path, live)
				}
			})
			s.settle()
			s.wantField("copy", c.path, live)
			s.wantAccepted()
		})
	}
}

func TestNewCopyInASecretGetsItsOwnEncoding(t *testing.T) {
	s := newStory(t)
	encodings := func(password string) map[string]string {
		return map[string]string{
			"url":    "pg://orders:" + url.QueryEscape(password) + "@db",
			"json":   `{"password":"` + jsonEscape(password) + `"}`,
			"header": "Basic " + b64("orders:"+password),
			"digest": sha256Hex(password),
		}
	}
	live := addCopy(s, withSymbols, func(password string) object {
		data := object{}
		for name, text := range encodings(password) {
			data[name] = text
		}
		return aSecret("copy", data)
	})
	s.settle()
	for name, want := range encodings(live) {
		s.wantData("copy", name, want)
	}
	s.wantAccepted()
}

func TestNewCopyInPlainSightIsNotCreated(t *testing.T) {
	s := newStory(t)
	addCopy(s, alphanumeric, func(password string) object { return aConfigMap(object{"greeting": "Log in with " + password}) })
	s.always(func() { s.wantData("copy", "greeting", "") })
	s.settle()
	s.wantWaiting()
}

func TestNewVariableNeverHasAPasswordThatDoesNotWork(t *testing.T) {
	s := newStory(t)
	exporter := func(container func(password string) object) func() manifests {
		return func() manifests {
			password := s.draw()
			return manifests{"secret": aSecret("secret", object{"password": password}), "exporter": aDeployment(container(password))}
		}
	}
	s.start(exporter(func(string) object { return object{"env": []any{}} }))
	live := s.mustStay("secret", "password")
	const variable = inContainer + "env[0].value"
	s.always(func() {
		if s.field("exporter", variable) != nil {
			s.wantField("exporter", variable, live)
		}
	})

	// Whether this name is a credential's is for the function to say. If it is not, the copy waits.
	s.edit(exporter(func(password string) object { return withVariable("REDISCLI_AUTH", password) }))
	s.settle()
	if s.field("exporter", variable) == nil {
		s.wantWaiting()
	}
}

func TestNewJobIsNeverCreatedWithAValueThatIsBeingReplaced(t *testing.T) {
	for _, name := range []string{"API_TOKEN", "DB_PASSWORD"} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			before, after := s.draw(), s.draw()
			s.start(func() manifests { return oneSecret(object{name: before}) })
			s.always(func() {
				if s.has("job") {
					s.wantField("job", inContainer+"env[0].value", after)
				}
			})

			s.edit(func() manifests {
				return manifests{"secret": aSecret("secret", object{name: after}), "job": aJob(withVariable(name, after))}
			})
			s.settle()
			s.wantData("secret", name, after)
			s.wantField("job", inContainer+"env[0].value", after)
			s.wantAccepted()
		})
	}
}

func TestWeakTextElsewhereIsNoCopy(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests { return oneSecret(object{"password": s.draw()}) })
	s.mustStay("secret", "password")

	s.edit(func() manifests {
		return manifests{"secret": aSecret("secret", object{"password": "postgres"}), "config": aConfigMap(object{"driver": "postgres"})}
	})
	s.settle()
	s.wantData("config", "driver", "postgres")
}

func TestChecksumChangesOnceForEachRealChange(t *testing.T) {
	cases := map[string]struct {
		workload object
		path     string
	}{
		"Deployment": {aDeployment(nil), "spec.template.metadata.annotations[checksum/secret]"},
		"Release":    {aRelease(object{}), inValues + "podAnnotations[checksum/config]"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			host := "blue"
			s.edit(func() manifests {
				data := object{"password": s.draw(), "COOKIE_KEY": s.draw(), "host": host}
				must(t, fieldpath.Pave(c.workload).SetValue(c.path, sha256Hex(fmt.Sprint(data))))
				return manifests{"secret": aSecret("secret", data), "app": c.workload}
			})
			s.reconcile()
			restarts := s.changesOf("app", c.path)
			wantRestarts := func(want int, after string) {
				t.Helper()
				s.settle()
				s.wantAccepted()
				if *restarts != want {
					s.fatalf("the pods have restarted %d times after %s, want %d", *restarts, after, want)
				}
			}
			wantRestarts(0, "their creation")

			s.edit(s.template)
			wantRestarts(0, "a generation that changes nothing")

			s.rotate("1")
			wantRestarts(1, "a rotation")

			host = "green"
			s.edit(s.template)
			wantRestarts(2, "an edit of the host")
			s.wantData("secret", "host", "green")

			s.rotate("secret:data.COOKIE_KEY=1")
			wantRestarts(3, "a rotation by path")
		})
	}
}

func TestExpiredJWTIsNotKept(t *testing.T) {
	s := newStory(t)
	minting := func(life time.Duration) func() manifests {
		return func() manifests {
			encode := base64.RawURLEncoding.EncodeToString
			claims := fmt.Appendf(nil, `{"sub":"orders","exp":%d,"jti":%q}`, time.Now().Add(life).Unix(), s.draw())
			parts := []string{encode([]byte(`{"alg":"HS256"}`)), encode(claims), s.draw() + s.draw()}
			return oneSecret(object{"token": strings.Join(parts, ".")})
		}
	}
	// A token that is minted expired stands for one that has been live for too long.
	s.edit(minting(-time.Hour))
	s.reconcile()
	changes := s.changesOf("secret", "data.token")

	s.template = minting(time.Hour)
	s.settle()
	s.wantAccepted()
	if *changes != 1 {
		s.fatalf("the token changed %d times, want once", *changes)
	}
}

func TestFallbackReachesNoEncodedCopy(t *testing.T) {
	for name, encode := range map[string]func(string) string{
		"Joined":         func(p string) string { return "app:" + p },
		"Base64":         b64,
		"Digest":         sha256Hex,
		"JoinedInBase64": func(p string) string { return b64("app:" + p) },
	} {
		for kind, fallback := range map[string]string{"Weak": "changeme", "Blank": ""} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				playEdit(t, func(_ *story, edited bool) manifests {
					password := either(edited, strongA, fallback)
					return oneSecret(object{"password": password, "copy": encode(password)})
				}, func(s *story) { s.mustStay("secret", "copy") })
			})
		}
	}
}

func TestNewCopyOfAFallbackWaits(t *testing.T) {
	for kind, fallback := range map[string]string{"Weak": "changeme", "Blank": ""} {
		t.Run(kind, func(t *testing.T) {
			s := newStory(t)
			s.start(func() manifests { return oneSecret(object{"password": strongA}) })
			password := fallback
			s.start(func() manifests {
				render := oneSecret(object{"password": password})
				render["new"] = aSecret("new", object{"url": "pg://app:" + password + "@db"})
				return render
			})
			s.wantAbsent("new")
			s.wantWaiting()

			password = strongA
			s.settle()
			s.wantData("new", "url", "pg://app:"+strongA+"@db")
			s.wantAccepted()
		})
	}
}

func TestEditPutsNoOldPasswordInAFieldNamedKey(t *testing.T) {
	s := playEdit(t, func(_ *story, edited bool) manifests {
		render := oneSecret(object{"password": either(edited, strongA, strongB)})
		if edited {
			render["new"] = aConfigMap(object{"cacheKey": strongB})
		}
		return render
	}, func(s *story) {
		s.always(func() {
			if s.has("new") {
				s.wantData("new", "cacheKey", strongB)
			}
		})
	})
	s.wantData("new", "cacheKey", strongB)
}

func TestCommitArrivesWhileABlankIsFilled(t *testing.T) {
	commit := func(edited bool) string { return sha256Hex(either(edited, "one", "two"))[:40] }
	s := playEdit(t, func(_ *story, edited bool) manifests {
		render := oneSecret(object{"SENTRY_KEY": either(edited, strongA, "")})
		render["app"] = aDeployment(nil)
		must(t, fieldpath.Pave(render["app"]).SetValue("spec.template.metadata.annotations.commit", commit(edited)))
		return render
	}, nil)
	s.wantField("app", "spec.template.metadata.annotations.commit", commit(true))
}

func TestRandomHexKeyElsewhereDoesNotStopARotation(t *testing.T) {
	s := newStory(t)
	s.start(func() manifests {
		render := oneSecret(object{"password": s.draw()})
		render["other"] = aSecret("other", object{"hmac": sha256Hex(s.draw())})
		return render
	})
	s.mustStay("other", "hmac")
	s.wantOneRotation("2027-01")
}

// By chance, a part of a password can be base64 of a text with a colon, as a Docker config's auth is.
func TestPasswordThatReadsAsBase64HasCopiesToo(t *testing.T) {
	for _, password := range []string{"OkR23KN2?uCn", "PzpLbe==9d?!h5A@az:E9L=f", b64("Lq8v:N2xT")} {
		t.Run(password, func(t *testing.T) {
			s := newStory(t)
			render := func(password string) manifests {
				return manifests{"secret": aSecret("secret", object{"password": password}), "config": aConfigMap(object{"connection": "auth=" + password})}
			}
			s.start(func() manifests { return render(s.draw()) })
			live := s.mustStay("secret", "password")

			s.edit(func() manifests { return render(password) })
			s.reconcile()
			s.wantData("config", "connection", "auth="+live)
		})
	}
}

func TestNewCopyOfARandomValueThatReadsAsWords(t *testing.T) {
	const drawn = "YicGaaGe0big"
	for name, begin := range map[string]func(*story){"FirstSight": (*story).reconcile, "KnownToBeRandom": (*story).settle} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.edit(func() manifests { return oneSecret(object{"SESSION": s.draw()[:len(drawn)]}) })
			begin(s)
			live := s.mustStay("secret", "SESSION")

			s.template = func() manifests {
				return manifests{"secret": aSecret("secret", object{"SESSION": drawn}), "copy": aSecret("copy", object{"header": "Bearer " + drawn})}
			}
			s.reconcile()
			s.wantData("copy", "header", "Bearer "+live)
		})
	}
}
