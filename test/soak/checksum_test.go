package soak

import (
	"crypto/sha256"
	"fmt"
)

const checksum = "checksum/secret"

// A worker is the part of a template whose pods restart when the checksum of their Secret changes.
type worker struct {
	// checksummed is false of a template with no such pods.
	checksummed bool
	// coversHost makes it more than a digest of the password.
	coversHost bool
}

// A checksumOracle knows when the pods must restart, and when they must not.
type checksumOracle struct {
	// settledChecksum and settledCovered are the checksum and what it stood for, when the world last settled.
	settledChecksum, settledCovered string
	// contents has the data of each resource, as it was last written.
	contents map[string]string
	// mayRestart is true if the pods have had a reason since the world last settled.
	mayRestart bool
}

// covered returns what the checksum is computed from.
func (w *world) covered(password, host string) string {
	if w.coversHost {
		return password + "\n" + host
	}
	return password
}

func (w *world) renderWorker(all map[string]object, password, host string) {
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(w.covered(password, host))))
	all["worker"] = object{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": "worker"}, "spec": object{"template": object{
		"metadata": object{"annotations": object{checksum: sum}},
		"spec":     object{"containers": []any{object{"name": "worker", "envFrom": []any{object{"secretRef": object{"name": "credentials"}}}}}},
	}}}
	if w.password != nil {
		w.mayRestart = true // The checksum is not random now.
	}
}

func (w *world) noteContents(key string) {
	o := w.api.latest(key).body
	now := fmt.Sprint(at(o, "data"), at(o, "spec", "forProvider", "manifest", "data"))
	if now != w.contents[key] {
		w.contents[key], w.mayRestart = now, true
	}
}

func (w *world) checkChecksumSettled() {
	sum := get(w.api.latest("worker").body, "spec", "template", "metadata", "annotations", checksum)
	covered := w.covered(w.data("credentials", w.key), w.data("credentials", "host"))
	restarted := sum != w.settledChecksum
	if covered != w.settledCovered && !restarted {
		damaged("the pods miss a change of their Secret")
	}
	if restarted && !w.mayRestart {
		damaged("the pods restart for nothing")
	}
	w.settledChecksum, w.settledCovered, w.mayRestart = sum, covered, false
}
