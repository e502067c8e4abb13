package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/structpb"
)

// startReleased runs the last release, which make upgrade builds.
func startReleased(t *testing.T) process {
	t.Helper()
	path := os.Getenv("RELEASED_BINARY")
	if path == "" {
		t.Skip("needs RELEASED_BINARY: run make upgrade")
	}
	cmd := exec.CommandContext(t.Context(), path, "--insecure", "--metrics-address=")
	cmd.Env = []string{}
	return process{dial(t, serve(t, cmd), insecure.NewCredentials()), cmd.Process.Pid}
}

// secretValues are the plain values of some Secrets, by resource and key.
type secretValues map[string]map[string]string

// An upgradedXR composes only Secrets. The last release reconciles it until upgrade is called,
// and the current code from then on.
type upgradedXR struct {
	t        *testing.T
	released process
	upgraded bool

	template   func() secretValues
	generation int
	token      string

	live        secretValues
	annotations map[string]map[string]string
	conditions  []any
	// changes counts how often each live value has changed, by "RESOURCE/KEY".
	changes map[string]int
}

// createXR lets the last release create an XR's Secrets.
func createXR(t *testing.T, released process, template func() secretValues) *upgradedXR {
	t.Helper()
	x := &upgradedXR{
		t: t, released: released, template: template, generation: 1,
		live: secretValues{}, annotations: map[string]map[string]string{}, changes: map[string]int{},
	}
	x.reconcile()
	return x
}

func (x *upgradedXR) upgrade() { x.upgraded = true }

// reconcile renders once, and applies all of the answer but the skipped Secrets. It reports whether it wrote.
func (x *upgradedXR) reconcile(skipped ...string) (wrote bool) {
	x.t.Helper()
	var rsp *fnv1.RunFunctionResponse
	if data := encode(x.t, x.request()); x.upgraded {
		rsp = unwatched(x.t, data)
	} else {
		rsp = x.released.send(x.t, data)
	}
	if message := fatal(rsp); message != "" {
		x.t.Fatal(message)
	}

	x.conditions = nil
	for _, c := range rsp.GetConditions() {
		status := map[fnv1.Status]string{fnv1.Status_STATUS_CONDITION_TRUE: "True", fnv1.Status_STATUS_CONDITION_FALSE: "False"}[c.GetStatus()]
		x.conditions = append(x.conditions, object{"type": c.GetType(), "status": status, "reason": c.GetReason(), "message": c.GetMessage()})
	}
	desired := rsp.GetDesired().GetResources()
	for name := range x.live {
		if desired[name] == nil {
			x.t.Fatalf("%s is deleted", name)
		}
	}
	for name, r := range desired {
		if !slices.Contains(skipped, name) && x.apply(name, r.GetResource()) {
			wrote = true
		}
	}
	return wrote
}

func (x *upgradedXR) request() *fnv1.RunFunctionRequest {
	x.t.Helper()
	composite := xr().GetResource().AsMap()
	metadata := object{"name": "orders", "namespace": "shop", "generation": x.generation}
	if x.token != "" {
		metadata["annotations"] = object{"preserve.fn.crossplane.io/rotate": x.token}
	}
	composite["metadata"], composite["status"] = metadata, object{"conditions": x.conditions}

	req := &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: x.asResource(composite), Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	for name, values := range x.live {
		annotations := object{}
		for key, text := range x.annotations[name] {
			annotations[key] = text
		}
		req.Observed.Resources[name] = x.secret(object{"name": name, "namespace": "shop", "resourceVersion": "42", "annotations": annotations}, values)
	}
	for name, values := range x.template() {
		req.Desired.Resources[name] = x.secret(object{"name": name}, values)
	}
	return req
}

func (x *upgradedXR) secret(metadata object, values map[string]string) *fnv1.Resource {
	data := object{}
	for key, text := range values {
		data[key] = b64(text)
	}
	return x.asResource(object{"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
}

func (x *upgradedXR) asResource(body object) *fnv1.Resource {
	converted, err := structpb.NewStruct(body)
	must(x.t, err)
	return &fnv1.Resource{Resource: converted}
}

// apply stores a Secret, and reports whether that changed it.
func (x *upgradedXR) apply(name string, body *structpb.Struct) bool {
	values := textsAt(body, "data")
	for key, encoded := range values {
		plain, err := base64.StdEncoding.DecodeString(encoded)
		must(x.t, err)
		values[key] = string(plain)
	}
	maps.Copy(values, textsAt(body, "stringData"))
	annotations := textsAt(body, "metadata", "annotations")

	for key, before := range x.live[name] {
		if values[key] != before {
			x.changes[name+"/"+key]++
		}
	}
	same := maps.Equal(values, x.live[name]) && maps.Equal(annotations, x.annotations[name])
	x.live[name], x.annotations[name] = values, annotations
	return !same
}

func textsAt(body *structpb.Struct, path ...string) map[string]string {
	for _, field := range path {
		body = body.GetFields()[field].GetStructValue()
	}
	texts := map[string]string{}
	for key, v := range body.GetFields() {
		texts[key] = v.GetStringValue()
	}
	return texts
}

// settle reconciles until nothing is written twice in a row.
func (x *upgradedXR) settle() {
	x.t.Helper()
	quiet := 0
	for range 10 {
		quiet++
		if x.reconcile() {
			quiet = 0
		}
		if quiet == 2 {
			return
		}
	}
	x.t.Fatalf("the writes do not stop: %v", x.conditions)
}

// wantRecord makes sure that the last release has brought the Secret "s" to the state that a test is about.
func (x *upgradedXR) wantRecord(word string) {
	x.t.Helper()
	if record := x.annotations["s"]["preserve.fn.crossplane.io/seen"]; !strings.Contains(record, `"`+word+`"`) {
		x.t.Fatalf("the last release has not recorded %s: %q", word, record)
	}
}

// wantChanges settles, and checks that these values have changed so often since the XR was created, and no others.
func (x *upgradedXR) wantChanges(times int, places ...string) {
	x.t.Helper()
	x.settle()
	want := map[string]int{}
	for _, place := range places {
		want[place] = times
	}
	if !maps.Equal(x.changes, want) {
		x.t.Fatalf("the changes are %v, want %v. The conditions are %v", x.changes, want, x.conditions)
	}
}

func (x *upgradedXR) wantNoChanges() {
	x.t.Helper()
	x.wantChanges(0)
}

func (x *upgradedXR) wantValue(name, key, want string) {
	x.t.Helper()
	if got := x.live[name][key]; got != want {
		x.t.Fatalf("%s has %q under %s, want %q", name, got, key, want)
	}
}

// drawSecret returns a value like that of randAlphaNum.
func drawSecret() string {
	random := make([]byte, 24)
	rand.Read(random)
	return strings.NewReplacer("+", "p", "/", "S").Replace(base64.StdEncoding.EncodeToString(random))
}

// drawCertificate returns a self-signed certificate for 30 days, and its key.
func drawCertificate(t *testing.T, age time.Duration) (cert, key string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	from := time.Now().Add(-age)
	template := &x509.Certificate{DNSNames: []string{"orders.example.org"}, NotBefore: from, NotAfter: from.Add(30 * 24 * time.Hour)}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
}

// valueShapes draw the kinds of value whose tags a seen record computes in different ways.
var valueShapes = map[string]func(t *testing.T) string{
	"WholeValue":      func(*testing.T) string { return drawSecret() },
	"TrailingNewline": func(*testing.T) string { return drawSecret() + "\n" },
	"OneLineJSON":     func(*testing.T) string { return fmt.Sprintf(`{"debug":false,"cookieKey":%q}`, drawSecret()) },
	"TwoPEMBlocks": func(t *testing.T) string {
		t.Helper()
		cert, key := drawCertificate(t, 0)
		return cert + key
	},
}

func appKey(value string) secretValues { return secretValues{"s": {"APP_KEY": value}} }

func TestUpgradeInTheFirstSightOfAnEdit(t *testing.T) {
	released := startReleased(t)
	for name, draw := range valueShapes {
		t.Run(name, func(t *testing.T) {
			literal := draw(t)
			x := createXR(t, released, func() secretValues { return appKey(literal) })
			literal = draw(t)
			x.generation++
			x.reconcile()
			x.wantRecord("asked")

			x.upgrade()
			x.wantChanges(1, "s/APP_KEY")
			x.wantValue("s", "APP_KEY", literal)
		})
	}
}

func TestUpgradeKeepsARandomValue(t *testing.T) {
	released := startReleased(t)
	for name, draw := range valueShapes {
		for state, reconciles := range map[string]int{"asked": 1, "generated": 2} {
			t.Run(name+"/"+state, func(t *testing.T) {
				x := createXR(t, released, func() secretValues { return appKey(draw(t)) })
				for range reconciles {
					x.reconcile()
				}
				x.wantRecord(state)

				x.upgrade()
				x.wantNoChanges()
				x.generation++
				x.wantNoChanges()
			})
		}
	}
}

// passwordCopies are the ways in which the Secret "copy" has the password of the Secret "s".
var passwordCopies = map[string]struct{ key, format string }{
	"Field": {"password", "%s"},
	"URL":   {"url", "postgres://orders:%s@db/orders"},
	"DSN":   {"dsn", "host=db password=%s"},
}

func withCopy(key, format string) func() secretValues {
	return func() secretValues {
		password := drawSecret()
		return secretValues{"s": {"password": password}, "copy": {key: fmt.Sprintf(format, password)}}
	}
}

func TestUpgradeFinishesARotationThatStoppedHalfWay(t *testing.T) {
	released := startReleased(t)
	for name, c := range passwordCopies {
		for _, token := range []string{"1", "s=1"} {
			for _, behind := range []string{"s", "copy"} {
				t.Run(fmt.Sprintf("%s/%s/%sIsBehind", name, token, behind), func(t *testing.T) {
					x := createXR(t, released, withCopy(c.key, c.format))
					x.token = token
					x.reconcile(behind)
					if len(x.changes) != 1 {
						t.Fatalf("the last release has not got half-way: %v", x.changes)
					}

					x.upgrade()
					x.wantChanges(1, "s/password", "copy/"+c.key)
					x.wantValue("copy", c.key, fmt.Sprintf(c.format, x.live["s"]["password"]))
				})
			}
		}
	}
}

func TestUpgradeDoesNotUseASpentTokenAgain(t *testing.T) {
	released := startReleased(t)
	for name, c := range passwordCopies {
		for _, token := range []string{"1", "s=1", "s=1,copy=1", "s:data.password=1"} {
			t.Run(name+"/"+token, func(t *testing.T) {
				x := createXR(t, released, withCopy(c.key, c.format))
				x.token = token
				x.wantChanges(1, "s/password", "copy/"+c.key)

				x.upgrade()
				x.wantChanges(1, "s/password", "copy/"+c.key)
				x.generation++
				x.wantChanges(1, "s/password", "copy/"+c.key)

				x.token = strings.ReplaceAll(token, "1", "2")
				x.wantChanges(2, "s/password", "copy/"+c.key)
				x.wantValue("copy", c.key, fmt.Sprintf(c.format, x.live["s"]["password"]))
			})
		}
	}
}

func TestUpgradeFinishesARenewal(t *testing.T) {
	released := startReleased(t)
	age := 21 * 24 * time.Hour
	x := createXR(t, released, func() secretValues {
		cert, key := drawCertificate(t, age)
		return secretValues{"s": {"tls.crt": cert, "tls.key": key}, "copy": {"ca.crt": cert}}
	})
	// A render that is as old as the live certificate renews nothing.
	x.wantNoChanges()
	age = 0
	x.reconcile()
	x.wantRecord("renewal")

	x.upgrade()
	x.wantChanges(1, "s/tls.crt", "s/tls.key", "copy/ca.crt")
	x.wantValue("copy", "ca.crt", x.live["s"]["tls.crt"])
	_, err := tls.X509KeyPair([]byte(x.live["s"]["tls.crt"]), []byte(x.live["s"]["tls.key"]))
	must(t, err)
}

// readBack makes the template render what is live.
func (x *upgradedXR) readBack() { x.template = func() secretValues { return x.live } }

// renewOnce renders a new key a single time, as a template does that otherwise reads it back.
func (x *upgradedXR) renewOnce() (rendered string) {
	x.t.Helper()
	rendered = drawSecret()
	x.template = func() secretValues { return appKey(rendered) }
	x.reconcile()
	x.readBack()
	x.settle()
	return rendered
}

func TestUpgradeLetsATemplateRenewWhatItReadsBack(t *testing.T) {
	released := startReleased(t)
	for _, state := range []string{"missed", "readBack"} {
		t.Run(state, func(t *testing.T) {
			x := createXR(t, released, func() secretValues { return appKey(drawSecret()) })
			x.renewOnce()
			if state == "readBack" {
				x.generation++
				x.settle()
			}
			x.wantRecord(state)

			x.upgrade()
			x.wantNoChanges()
			for renewals := 1; renewals <= 2; renewals++ {
				x.wantValue("s", "APP_KEY", x.renewOnce())
				x.wantChanges(renewals, "s/APP_KEY")
				x.generation++
				x.settle()
			}
		})
	}
}

func TestUpgradeLeavesAnUnrotatedPasswordToTheNextToken(t *testing.T) {
	random := func() secretValues { return secretValues{"s": {"password": drawSecret()}} }
	x := createXR(t, startReleased(t), random)
	x.readBack()
	x.token = "1"
	x.settle()
	x.wantRecord("unrotated")

	x.upgrade()
	x.wantNoChanges()
	x.template = random
	x.generation++
	x.wantNoChanges()

	x.token = "2"
	x.wantChanges(1, "s/password")
}
