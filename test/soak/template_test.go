package soak

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/crypto/bcrypt"
)

const (
	home     = "us-east-1"
	fallback = "not-known-yet"
)

// A template renders a database, and all that has its password. Edits change it.
type template struct {
	// name and region are nil if they are left out.
	name, region any
	host         string
	// password is what is rendered instead of a random value, if it is not nil.
	password any
	alphabet string
	length   int

	generated, inline, wrapped, valueFrom, hashed bool
	// fallbacks renders the fallback text for other values too.
	fallbacks bool
	// plainCopies puts the password under keys that are not named like one.
	plainCopies bool
	// blankUsers renders no password for the users, and a hash of that.
	blankUsers bool
	// dropped are the resources that it leaves out.
	dropped []string
	// key is that of the password in the credentials, and regionKey that of the region in the app's Secret.
	key, regionKey string

	users, env, args []string
	// userField names a user in a list.
	userField string
}

func (w *world) random() string {
	b := make([]byte, w.length)
	for i := range b {
		b[i] = w.alphabet[w.IntN(len(w.alphabet))]
	}
	w.secrets = append(w.secrets, string(b))
	return string(b)
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func secret(name string, data map[string]string) object {
	encoded := object{}
	for key, text := range data {
		encoded[key] = b64(text)
	}
	return object{"apiVersion": "v1", "kind": "Secret", "metadata": object{"name": name, "namespace": "shop"}, "data": encoded}
}

// managed returns a resource in an account to which the database never moves. In one that waits, it
// would not be made again once it is deleted.
func managed(apiVersion, kind, name string, parameters object) object {
	spec := object{"forProvider": parameters, "providerConfigRef": object{"name": "apps"}}
	return object{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": name, "namespace": "shop"}, "spec": spec}
}

func (w *world) render() map[string]object {
	w.drawn = map[string]string{}
	password, fixed := w.password.(string)
	if !fixed {
		password = w.draw("credentials")
	}
	inURL, inJSON := url.QueryEscape(password), jsonEscape(password)
	if password == "<no value>" {
		inURL, inJSON = password, password
	}
	if w.generated {
		password, inURL, inJSON = "$(preserve.db)", "$(preserve.db|url)", "$(preserve.db|json)"
	}
	region, _ := w.region.(string)
	note := get(w.xr, "metadata", "annotations", "note") + get(w.xr, "spec", "note")
	host, apiKey := w.host, "key-0001"
	if w.fallbacks {
		host, apiKey = fallback, fallback
	}

	app := map[string]string{
		"url": "postgres://app:" + inURL + "@" + w.host + "." + region + "/app", "dsn": "host=" + w.host + " password=" + password + " sslmode=require",
		"config": `{"host": "` + w.host + `", "password": "` + inJSON + `"}`,
	}
	app[w.regionKey] = region
	config := object{"note": note, "dashboard": "https://admin:" + cmp.Or(note, "admin") + "@grafana"}
	if w.plainCopies {
		app["secret"], config["connection"] = password, "auth="+password
	}
	all := map[string]object{
		"db":          w.database(password, region, note),
		"credentials": secret("credentials", map[string]string{w.key: password, "host": host, "apiKey": apiKey}),
		"app":         secret("app", app),
		"config":      {"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "config"}, "data": config},
		"deployment":  w.deployment(password, region),
	}
	if w.wrapped {
		all["credentials"] = managed("kubernetes.m.crossplane.io/v1alpha1", "Object", "credentials", object{"manifest": all["credentials"]})
	}
	all["users"], all["htpasswd"] = w.userList()
	if w.keyed {
		w.renderKeys(all)
	}
	if w.checksummed {
		w.renderWorker(all, password, host)
	}
	if w.served {
		w.renderServices(all)
	}
	if w.hasInventory {
		w.renderInventory(all)
	}
	w.renderPlatform(all)
	for _, key := range w.dropped {
		delete(all, key)
	}
	return all
}

func (w *world) database(password, region, note string) object {
	parameters := object{"engine": "postgres", "zone": region + "a", "tags": object{"team": note}}
	if w.region != nil {
		parameters["region"] = region
	}
	if w.inline {
		parameters["password"] = password
	} else {
		parameters["passwordSecretRef"] = object{"name": "credentials", "key": w.key}
	}
	db := managed("rds.aws.m.upbound.io/v1beta1", "Instance", "db", parameters)
	if w.name != nil {
		set(db, w.name, "metadata", "annotations", externalName)
	}
	return db
}

func (w *world) deployment(password, region string) object {
	var env, args []any
	for _, name := range w.env {
		switch {
		case name == "AWS_REGION":
			env = append(env, object{"name": name, "value": region})
		case name != "DB_PASSWORD":
			env = append(env, object{"name": name, "value": strings.ToLower(name)})
		case w.valueFrom:
			env = append(env, object{"name": name, "valueFrom": object{"secretKeyRef": object{"name": "credentials", "key": w.key}}})
		default:
			env = append(env, object{"name": name, "value": password})
		}
	}
	for _, flag := range w.args {
		args = append(args, flag, map[bool]string{true: password, false: "6379"}[flag == "--requirepass"])
	}
	return object{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": "app"}, "spec": object{
		"template": object{"spec": object{"containers": []any{object{"name": "app", "env": env, "args": args}}}},
	}}
}

// userList gives each user a password of their own, and a line in another resource.
func (w *world) userList() (release, htpasswd object) {
	var (
		users []any
		lines []string
	)
	for _, name := range w.users {
		password := w.draw("users")
		if w.blankUsers {
			password = ""
		}
		users = append(users, object{w.userField: name, "password": password})
		if w.hashed {
			lines = append(lines, name+":"+string(must(bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost))))
		}
	}
	return managed("helm.m.crossplane.io/v1beta1", "Release", "users", object{"values": object{"users": users}}), secret("htpasswd", map[string]string{"auth": strings.Join(lines, "\n")})
}

// toggle adds a word at a random position, or removes it.
func (w *world) toggle(list []string, word string) []string {
	if i := slices.Index(list, word); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return slices.Insert(list, w.IntN(len(list)+1), word)
}
