package preserve

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/value"
)

const day = 24 * time.Hour

type keyPair struct {
	cert, key string
	parsed    *x509.Certificate
	signer    crypto.Signer
}

// issue returns a certificate for 30 days, or an authority if there is no issuer.
func issue(t *testing.T, issuer *keyPair, age time.Duration, name string) *keyPair {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	from := time.Now().Add(-age)
	p := &keyPair{signer: key, parsed: &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}, NotBefore: from, NotAfter: from.Add(30 * day), IsCA: issuer == nil, BasicConstraintsValid: true,
	}}
	if issuer == nil {
		issuer = p
	}
	der, err := x509.CreateCertificate(rand.Reader, p.parsed, issuer.parsed, key.Public(), issuer.signer)
	must(t, err)
	p.cert = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	p.parsed, err = x509.ParseCertificate(der)
	must(t, err)
	der, err = x509.MarshalECPrivateKey(key)
	must(t, err)
	p.key = string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}))
	return p
}

// A plant renders a new authority and certificate on each reconcile, and applies the answer.
type plant struct {
	t *testing.T
	f fixture

	age  time.Duration
	name string
	// fixed is the authority, if the template does not generate it.
	fixed *keyPair
	// namesIssuerOnly leaves the issuer's key identifier out, as Go does when the parent is a template.
	namesIssuerOnly bool
	layout          func(ca, leaf *keyPair) map[string]object

	live map[string]*fnv1.Resource
	said string
	// writes counts the writes, and renewals the changes of the certificate.
	writes, renewals int
}

func secretOf(data ...string) object {
	encoded := object{}
	for i := 0; i < len(data); i += 2 {
		encoded[data[i]] = b64(data[i+1])
	}
	return object{"like": "secret", "data": encoded}
}

func twoSecrets(ca, leaf *keyPair) map[string]object {
	return map[string]object{
		"ca":    secretOf("ca.crt", ca.cert, "ca.key", ca.key),
		"tls":   secretOf("tls.crt", leaf.cert, "tls.key", leaf.key, "ca.crt", ca.cert),
		"trust": {"like": "configMap", "data.bundle": b64(ca.cert), "metadata.annotations.ca": b64(ca.cert)},
	}
}

func authorityOutside(ca, leaf *keyPair) map[string]object {
	return map[string]object{"tls": secretOf("tls.crt", leaf.cert, "tls.key", leaf.key), "trust": {"like": "configMap", "data.bundle": b64(ca.cert)}}
}

func newPlant(t *testing.T) *plant {
	t.Helper()
	return &plant{t: t, f: fixture{XR: object{"metadata.generation": 1}}, name: "app", layout: twoSecrets, live: map[string]*fnv1.Resource{}}
}

// reconcile observes the stale resources in the place of the live ones, and does not get to
// apply the skipped ones.
func (p *plant) reconcile(stale map[string]*fnv1.Resource, skipped ...string) {
	p.t.Helper()
	ca := p.fixed
	if ca == nil {
		ca = issue(p.t, nil, p.age, "ca")
	}
	if p.namesIssuerOnly {
		ca.parsed.SubjectKeyId = nil
	}
	p.f.Desired = p.layout(ca, issue(p.t, ca, p.age, p.name))
	req := newBuilder(p.t).request(p.f)
	maps.Copy(req.GetObserved().GetResources(), p.live)
	maps.Copy(req.GetObserved().GetResources(), stale)
	a := call(p.t, req)
	p.said = a.said()

	before := p.text("tls", "data", "tls.crt")
	for key, r := range a.GetDesired().GetResources() {
		o, version := resource.Object{Body: r.GetResource()}, resource.Object{Body: p.live[key].GetResource()}.Text("metadata", "resourceVersion")
		if pin := o.Text("metadata", "resourceVersion"); slices.Contains(skipped, key) || pin != "" && pin != version {
			continue
		}
		if o.SetText(resource.VersionPath, version); !proto.Equal(r, p.live[key]) {
			p.writes++
			o.SetText(resource.VersionPath, strconv.Itoa(p.writes))
			p.live[key] = r
		}
	}
	if before != "" && before != p.text("tls", "data", "tls.crt") {
		p.renewals++
	}
}

func (p *plant) settle() {
	p.t.Helper()
	for range 6 {
		before := p.writes
		if p.reconcile(nil); p.writes == before {
			return
		}
	}
	p.t.Fatalf("the writes do not stop:\n%s", p.said)
}

func (p *plant) text(key string, path ...string) string {
	text := value.At(p.live[key].GetResource(), path...).GetStringValue()
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
		return string(decoded)
	}
	return text
}

// want settles, and checks that the certificate has changed so often and verifies in every copy.
func (p *plant) want(renewals int, says string) {
	p.t.Helper()
	p.settle()
	if p.renewals != renewals || !strings.Contains(p.said, says) || strings.Contains(p.said, "BEGIN") {
		p.t.Errorf("want %d renewals and %q to be said, got %d and:\n%s", renewals, says, p.renewals, p.said)
	}
	leaf, err := tls.X509KeyPair([]byte(p.text("tls", "data", "tls.crt")), []byte(p.text("tls", "data", "tls.key")))
	must(p.t, err)
	copies := 0
	for _, text := range []string{p.text("ca", "data", "ca.crt"), p.text("tls", "data", "ca.crt"), p.text("trust", "data", "bundle"), p.text("trust", "metadata", "annotations", "ca")} {
		if text == "" {
			continue
		}
		copies++
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM([]byte(strings.ReplaceAll(text, "\n  ", "\n")))
		_, err := leaf.Leaf.Verify(x509.VerifyOptions{Roots: roots})
		must(p.t, err)
	}
	if copies == 0 {
		p.t.Fatal("no authority is live")
	}
}

// aged returns a plant whose live certificates are in the last third of their life.
func aged(t *testing.T) *plant {
	t.Helper()
	p := newPlant(t)
	p.age = 21 * day
	p.want(0, "")
	p.age = 0
	return p
}

func TestCertificatesStay(t *testing.T) {
	for name, layout := range map[string]func(ca, leaf *keyPair) map[string]object{
		"TwoSecrets":                  twoSecrets,
		"AuthorityOnlyOutsideSecrets": authorityOutside,
		"ChainAndIndentedAuthority": func(ca, leaf *keyPair) map[string]object {
			indented := strings.ReplaceAll("ca: |\n"+ca.cert, "\n", "\n  ")
			return map[string]object{"tls": secretOf("tls.crt", leaf.cert+ca.cert, "tls.key", leaf.key), "trust": {"like": "configMap", "data.bundle": indented}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlant(t)
			p.layout, p.age = layout, 19*day
			p.want(0, "it is generated anew")
			p.age, p.f.XR = 0, object{"metadata.generation": 2, "@rotate": "1"}
			p.want(0, "it is generated anew")
		})
	}
}

func TestLoneCertificateOutsideSecretsPasses(t *testing.T) {
	p := newPlant(t)
	p.layout = func(ca, _ *keyPair) map[string]object {
		return map[string]object{"trust": {"like": "configMap", "data.bundle": ca.cert}}
	}
	p.reconcile(nil)
	before := p.text("trust", "data", "bundle")
	if p.reconcile(nil); p.text("trust", "data", "bundle") == before {
		t.Errorf("want the new certificate, got:\n%s", p.said)
	}
}

func TestIssuerIsKnownByItsName(t *testing.T) {
	p := newPlant(t)
	p.namesIssuerOnly = true
	p.want(0, "")
	p.f.XR = object{"metadata.generation": 1, "@rotate": "tls:data[tls.crt]=1"}
	p.want(1, "")
}

func TestRenewalHappensOnce(t *testing.T) {
	aged(t).want(1, "")

	for _, key := range []string{"ca", "tls", "trust"} {
		t.Run("Stale/"+key, func(t *testing.T) {
			p := aged(t)
			p.reconcile(nil)
			stale := map[string]*fnv1.Resource{key: p.live[key]}
			p.reconcile(nil)
			renewed := p.text("trust", "data", "bundle")
			for range 3 {
				if p.reconcile(stale); p.text("trust", "data", "bundle") != renewed {
					t.Fatalf("the authority changes again:\n%s", p.said)
				}
			}
			p.want(1, "")
		})
	}
}

func TestRenewalThatStopsHalfWayIsCompleted(t *testing.T) {
	for skipped, renewals := range map[string]int{"ca": 2, "tls": 1, "trust": 1} {
		t.Run(skipped, func(t *testing.T) {
			p := aged(t)
			p.reconcile(nil)
			p.reconcile(nil, skipped)
			p.want(renewals, "")
		})
	}
}

func TestDeletedCertificates(t *testing.T) {
	for key, renewals := range map[string]int{"ca": 1, "tls": 1, "trust": 0} {
		t.Run(key, func(t *testing.T) {
			p := newPlant(t)
			p.settle()
			delete(p.live, key)
			p.want(renewals, "")
		})
	}
}

func TestCopyOfACertificateIsCorrected(t *testing.T) {
	p := newPlant(t)
	p.settle()
	resource.Object{Body: p.live["trust"].GetResource()}.SetText(resource.AnnotationPath("ca"), b64(issue(t, nil, 0, "other").cert))
	p.want(0, "")
}

func TestCertificateFollowsAnEditedAuthority(t *testing.T) {
	for _, layout := range []func(ca, leaf *keyPair) map[string]object{twoSecrets, authorityOutside} {
		p := newPlant(t)
		p.layout, p.fixed = layout, issue(t, nil, 0, "ca")
		p.want(0, "")
		p.fixed, p.f.XR = issue(t, nil, 0, "ca"), object{"metadata.generation": 2}
		if p.want(1, ""); p.text("trust", "data", "bundle") != p.fixed.cert {
			t.Error("want the edited authority")
		}
	}
}

func TestOtherNamesAreReported(t *testing.T) {
	p := newPlant(t)
	if p.settle(); strings.Contains(p.said, "other names") {
		t.Errorf("want no other names, got:\n%s", p.said)
	}
	p.name = "shop"
	p.want(0, "other names in this certificate, and the live one stays; to change it, annotate the XR with preserve.fn.crossplane.io/rotate: tls:data[tls.crt]=NEW-TOKEN")
	p.f.XR["@rotate"] = "tls:data[tls.crt]=1"
	if p.want(1, ""); strings.Contains(p.said, "other names") {
		t.Errorf("want the rotation to bring the names, got:\n%s", p.said)
	}
}

func TestFixedCertificatesAreNotRenewed(t *testing.T) {
	for name, fix := range map[string]func(p *plant){
		"Listed": func(p *plant) { p.f.Input = object{"rules": []any{object{"secrets": []any{"data[tls.key]"}}}} },
		"Held": func(p *plant) {
			p.f.Input = object{"rules": []any{object{"fields": []any{object{"path": "data[ca.key]"}}}}}
		},
		"Immutable": func(p *plant) {
			p.layout = func(ca, leaf *keyPair) map[string]object {
				all := twoSecrets(ca, leaf)
				all["ca"]["immutable"] = true
				return all
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := aged(t)
			fix(p)
			p.want(0, "a certificate is in the last third of its life, and nothing is renewed")
		})
	}
}

func TestListedKeyRotatesWithItsCertificate(t *testing.T) {
	p := newPlant(t)
	p.f.Input = object{"rules": []any{object{"secrets": []any{"data[tls.key]"}}}}
	p.settle()
	p.f.XR = object{"metadata.generation": 2, "@rotate": "1"}
	p.want(1, "")
}

// withDocument adds the authority to a document, spelled in some way, in a Secret and outside one.
func withDocument(spell func(cert string) string) func(ca, leaf *keyPair) map[string]object {
	return func(ca, leaf *keyPair) map[string]object {
		all := twoSecrets(ca, leaf)
		all["secret"], all["config"] = secretOf("doc", spell(ca.cert)), object{"like": "configMap", "data.doc": spell(ca.cert)}
		return all
	}
}

func TestEachSpellingIsTheSameCertificate(t *testing.T) {
	indent := func(by string) func(string) string {
		return func(cert string) string { return strings.ReplaceAll("ca: |\n"+cert, "\n", "\n"+by) + "\nhost: " + by }
	}
	corporate := issue(t, nil, 0, "corporate").cert
	spellings := []func(string) string{
		indent("  "), indent("    "), indent("\n  "), strings.TrimSpace, strconv.Quote,
		func(cert string) string { return b64(strings.TrimSpace(cert)) },
		func(cert string) string { return b64(corporate + cert) },
		func(cert string) string { return b64(cert + corporate) },
		func(cert string) string { return "data: " + b64(indent("  ")(cert)) },
	}
	check := func(p *plant, renewals int, spell func(string) string) {
		t.Helper()
		p.want(renewals, "")
		want := spell(p.text("ca", "data", "ca.crt"))
		if diff := cmp.Diff([]string{want, want}, []string{secretIn(&fnv1.State{Resources: p.live}, "secret").Get("doc"), value.At(p.live["config"].GetResource(), "data", "doc").GetStringValue()}); diff != "" {
			t.Errorf("-want +got:\n%s%s", diff, p.said)
		}
	}
	edited := newPlant(t)
	edited.settle()
	for i, spell := range spellings {
		edited.layout, edited.f.XR = withDocument(spell), object{"metadata.generation": 2 + i}
		check(edited, 0, spell)

		// A rule keeps whatever the renewal does not reach.
		p := newPlant(t)
		p.layout, p.age, p.f.Input = withDocument(spell), 21*day, object{"rules": []any{object{"fields": []any{object{"path": "data"}}}}}
		p.settle()
		p.age = 0
		check(p, 1, spell)
	}
}

func TestEditedBundleRenewsNothing(t *testing.T) {
	corporate := issue(t, nil, 0, "corporate").cert
	p := newPlant(t)
	for i, bundle := range []func(ca, leaf string) string{
		func(ca, _ string) string { return corporate + ca },
		func(ca, _ string) string { return ca },
		func(_, leaf string) string { return leaf },
		func(ca, leaf string) string { return ca + leaf },
		func(_, _ string) string { return corporate },
		func(ca, _ string) string { return ca },
	} {
		p.f.XR, p.layout = object{"metadata.generation": 1 + i}, func(ca, leaf *keyPair) map[string]object {
			all := twoSecrets(ca, leaf)
			all["a"] = secretOf("bundle", bundle(ca.cert, leaf.cert))
			return all
		}
		if p.want(0, ""); p.text("a", "data", "bundle") != bundle(p.text("ca", "data", "ca.crt"), p.text("tls", "data", "tls.crt")) {
			t.Fatalf("bundle %d does not have the live certificates:\n%s", i, p.said)
		}
	}
}

func TestCopyThatCannotBeWrittenBringsNoMoreRenewals(t *testing.T) {
	p := aged(t)
	p.reconcile(nil)
	for range 6 {
		before := p.live["trust"]
		p.reconcile(nil)
		p.live["trust"].Resource.Fields["data"] = before.GetResource().GetFields()["data"]
	}
	p.want(1, "")
}

func TestListedCertificateReachesItsCopies(t *testing.T) {
	p := newPlant(t)
	p.f.Input = object{"rules": []any{object{"match": object{"names": []any{"ca"}}, "secrets": []any{"data"}}}}
	p.layout = withDocument(strings.TrimSpace)
	p.settle()
	want := p.text("ca", "data", "ca.crt")
	value.Delete(p.live["tls"].GetResource(), value.Keys("data", "ca.crt"))
	if p.want(0, ""); p.text("tls", "data", "ca.crt") != want {
		t.Errorf("want the listed certificate, got:\n%s", p.said)
	}
}

func TestRotationIsRefusedForTheWholeFamily(t *testing.T) {
	for name, fix := range map[string]func(p *plant){
		"Listed": func(p *plant) { p.f.Input = object{"rules": []any{object{"secrets": []any{"data[tls.key]"}}}} },
		"Immutable": func(p *plant) {
			p.layout = func(ca, leaf *keyPair) map[string]object {
				all := map[string]object{"ca": secretOf("ca.crt", ca.cert), "tls": secretOf("tls.crt", leaf.cert, "tls.key", leaf.key)}
				all["ca"]["immutable"] = true
				return all
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlant(t)
			fix(p)
			p.settle()
			p.f.XR["@rotate"] = "tls:data[tls.crt]=1"
			p.want(0, "the rotation is refused")
			if name == "Listed" {
				p.f.XR["@rotate"] = "tls:data[tls.crt]=1, tls:data[tls.key]=1"
				p.want(1, "")
			}
		})
	}
}
