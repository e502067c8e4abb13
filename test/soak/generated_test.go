package soak

import (
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"
)

// A generator is the part of a template that has tokens, certificates and a bucket.
type generator struct {
	// keyed is false of a template with none of that.
	keyed bool
	// logins are the literal user names and tokens that it has had, the latest last.
	logins []string
	// aged backdates the certificates to the last third of their life.
	aged       bool
	randomName bool
}

// A keyOracle knows what the generated values must be.
type keyOracle struct {
	// kept has each value that was live when the world last settled, until it may change.
	kept map[string]string
	// mustChange has those whose change was asked for.
	mustChange map[string]string
	// login is the latest one that has been written.
	login int
	// header is true if that plain copy was right, and so must stay right.
	header bool
}

const (
	appKey, session, authority = "keys APP_KEY", "keys SESSION", "ca ca.crt"

	bucketName = "media-k3x9q"
)

func (w *world) certificate(issuer *x509.Certificate, signer ed25519.PrivateKey) (c *x509.Certificate, key ed25519.PrivateKey, cert, private string) {
	seed := make([]byte, ed25519.SeedSize)
	for i := range seed {
		seed[i] = byte(w.Uint32())
	}
	key = ed25519.NewKeyFromSeed(seed)
	from := time.Now().Add(-time.Hour)
	if w.aged {
		from = from.AddDate(0, 0, -25)
	}
	c = &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "app"}, NotBefore: from, NotAfter: from.AddDate(0, 0, 30), BasicConstraintsValid: true}
	if issuer == nil {
		c.IsCA, c.Subject.CommonName, issuer, signer = true, "ca", c, key
	}
	der := must(x509.CreateCertificate(nil, c, issuer, key.Public(), signer))
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return must(x509.ParseCertificate(der)), key, encode("CERTIFICATE", der), encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func (w *world) renderKeys(all map[string]object) {
	token, name := w.draw("keys"), bucketName
	if w.randomName {
		name = fmt.Sprint("media-", w.Uint32())
	}
	ca, signer, caCert, caKey := w.certificate(nil, nil)
	_, _, cert, key := w.certificate(ca, signer)
	login := len(w.logins) - 1

	all["keys"] = secret("keys", map[string]string{"APP_KEY": w.draw("keys"), "SESSION": token, "user": fmt.Sprint(login), "API_TOKEN": w.logins[login]})
	all["ca"] = secret("ca", map[string]string{"ca.crt": caCert, "ca.key": caKey})
	all["tls"] = secret("tls", map[string]string{"tls.crt": cert, "tls.key": key, "ca.crt": caCert, "header": "Bearer " + token})
	all["hook"] = managed("helm.m.crossplane.io/v1beta1", "Release", "hook", object{"caBundle": b64(caCert), "authToken": token, "policy": "arn:" + name + "/*"})
	all["bucket"] = managed("s3.aws.m.upbound.io/v1beta1", "Bucket", "bucket", object{})
	set(all["bucket"], name, "metadata", "annotations", externalName)
}

func (w *world) keyValues() map[string]string {
	all := map[string]string{}
	for _, place := range []string{appKey, session, authority} {
		key, name, _ := strings.Cut(place, " ")
		all[place] = w.data(key, name)
	}
	return all
}

// mayChange lets a value go. If that was asked for, it must.
func (w *world) mayChange(place string, asked bool) {
	if asked && w.kept[place] != "" {
		w.mustChange[place] = w.kept[place]
	}
	delete(w.kept, place)
}

func (w *world) checkKeysWritten() {
	for place, now := range w.keyValues() {
		if was := w.kept[place]; was != "" && now != "" && now != was {
			damaged("%s changes unasked", place)
		}
	}
	if token := w.data("keys", "API_TOKEN"); token != "" {
		login := slices.Index(w.logins, token)
		if login < w.login || fmt.Sprint(login) != w.data("keys", "user") {
			damaged("an edit is undone, or has come in part")
		}
		w.login = login
	}
}

func (w *world) checkKeysSettled() {
	hook, now := at(w.api.latest("hook").body, "spec", "forProvider"), w.keyValues()
	header := w.data("tls", "header") == "Bearer "+now[session]
	switch {
	case w.data("keys", "API_TOKEN") != w.logins[len(w.logins)-1] && !w.mayWait("keys", false):
		damaged("an edit does not arrive")
	case get(hook, "authToken") != now[session], !header && w.header, !header && !w.waits("tls"):
		damaged("a copy of the token differs")
	case string(must(base64.StdEncoding.DecodeString(get(hook, "caBundle")))) != now[authority] || w.data("tls", "ca.crt") != now[authority]:
		damaged("a copy of the authority differs")
	case get(hook, "policy") != "arn:"+bucketName+"/*":
		damaged("the policy names another bucket")
	}
	w.checkCertificates()
	for place, was := range w.mustChange {
		if now[place] == was {
			damaged("%s is not rotated", place)
		}
	}
	w.kept, w.mustChange, w.header = now, map[string]string{}, header
	w.secrets = append(w.secrets, now[appKey], now[session])
}

func (w *world) checkCertificates() {
	ca, caErr := tls.X509KeyPair([]byte(w.data("ca", "ca.crt")), []byte(w.data("ca", "ca.key")))
	leaf, err := tls.X509KeyPair([]byte(w.data("tls", "tls.crt")), []byte(w.data("tls", "tls.key")))
	if err != nil || caErr != nil || leaf.Leaf.CheckSignatureFrom(ca.Leaf) != nil {
		damaged("the certificates do not verify")
	}
	if !w.aged && time.Until(leaf.Leaf.NotAfter) < 10*24*time.Hour {
		damaged("a certificate is left to expire")
	}
}

var keyEdits = []edit{
	{name: "an edited token", do: lasting(func(w *world) { w.logins = append(w.logins, w.strong()) })},
	{name: "a random name", do: lasting(func(w *world) { w.randomName = !w.randomName })},
	{name: "a damaged record", sameGeneration: true, do: lasting(func(w *world) {
		w.api.update(pick(w, "keys", "tls", "hook"), "kubectl", func(o object) {
			record := get(o, "metadata", "annotations", seen)
			set(o, pick(w, "x", record[:len(record)/2], strings.ReplaceAll(record, "generated", "readBack")), "metadata", "annotations", seen)
		})
	})},
	{name: "time that passes", sameGeneration: true, do: lasting(func(w *world) {
		if w.aged {
			w.aged = false
			w.mayChange(authority, true)
		}
	})},
	{name: "a rotation by path", sameGeneration: true, alone: true, do: lasting(func(w *world) {
		places := map[string]string{"keys:data.APP_KEY": appKey, "keys:stringData.SESSION": session, "hook:spec.forProvider.authToken": session, "tls:data[tls.key]": authority}
		name := pick(w, slices.Sorted(maps.Keys(places))...)
		w.tell("token for %s", name)
		set(w.xr, fmt.Sprint(name, "=", len(w.story)), "metadata", "annotations", rotate)
		w.due = map[string]bool{}
		w.mayChange(places[name], true)
	})},
	{name: "a deleted key", sameGeneration: true, alone: true, do: lasting(func(w *world) {
		key := pick(w, "keys", "tls", "ca", "hook")
		if key == "hook" && w.randomName {
			return // A new string gets the rendered name.
		}
		w.tell("%s is deleted", key)
		w.api.remove(key)
		w.mayChange(map[string]string{"keys": appKey, "tls": authority, "ca": authority}[key], false)
	})},
}
