package plane

import (
	"bytes"
	"regexp"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	event    = regexp.MustCompile(`\tPipeline step "preserve": `)
	composed = regexp.MustCompile(`\tSuccessfully composed resources\t.*"uid": "([^"]+)", "version": "(\d+)"`)
	started  = regexp.MustCompile(`\tReconciling\t.*"controller": "composite/.*"request": \{"name":"([^"]+)"(?:,"namespace":"([^"]+)")?`)
)

// A Log reads Crossplane's debug log. It shows what the API server does not: a
// reconcile that wrote nothing, and the events that the recorder drops as repeats.
type Log struct {
	mu       sync.Mutex
	rest     []byte
	events   int
	hits     int
	versions map[string]int
	// reconciles is by namespace and name.
	reconciles map[[2]string]int
}

func (l *Log) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.versions == nil {
		l.versions, l.reconciles = map[string]int{}, map[[2]string]int{}
	}
	l.rest = append(l.rest, b...)
	end := bytes.LastIndexByte(l.rest, '\n') + 1
	l.events += len(event.FindAllIndex(l.rest[:end], -1))
	l.hits += bytes.Count(l.rest[:end], []byte("RunFunctionResponse cache hit"))
	for _, m := range composed.FindAllSubmatch(l.rest[:end], -1) {
		l.versions[string(m[1])], _ = strconv.Atoi(string(m[2]))
	}
	for _, m := range started.FindAllSubmatch(l.rest[:end], -1) {
		l.reconciles[[2]string{string(m[2]), string(m[1])}]++
	}
	l.rest = l.rest[end:]
	return len(b), nil
}

// Events returns how many events the step called preserve has caused.
func (l *Log) Events() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.events
}

// CacheHits returns how many responses of functions came from the cache.
func (l *Log) CacheHits() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.hits
}

// Reconciles returns how often Crossplane has reconciled an XR.
func (l *Log) Reconciles(xr metav1.Object) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.reconciles[[2]string{xr.GetNamespace(), xr.GetName()}]
}

// HasComposed reports whether Crossplane has applied the resources of this version
// of an XR, or of a later one.
func (l *Log) HasComposed(xr metav1.Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	version, err := strconv.Atoi(xr.GetResourceVersion())
	return err == nil && l.versions[string(xr.GetUID())] >= version
}
