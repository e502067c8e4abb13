package provider

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// DefaultRegion is where a resource with no region is looked for.
const DefaultRegion = "us-west-2"

var (
	regions = []string{DefaultRegion, "us-east-1", "eu-west-1"}

	errNoSuchRegion  = errors.New("no such region")
	errAlreadyExists = errors.New("409: the resource already exists")
)

// A Cloud assigns IDs, looks resources up by account and region, and counts what is done to it.
// +kubebuilder:object:generate=false
type Cloud struct {
	mu        sync.Mutex
	resources map[string]*Record
	counts    map[string]Counts
	lastID    int
}

// A Record is one external resource.
// +kubebuilder:object:generate=false
type Record struct {
	// Owner is the XR, and Kind that of the managed resource.
	Owner, Kind string

	ID, Name, Account, Region, Engine, Password string
	Storage                                     int64

	// hidden is how many more reads answer "not found".
	hidden int
}

// Counts are what was done on behalf of one XR.
// +kubebuilder:object:generate=false
type Counts struct {
	// Duplicates are creates, even refused ones, of what the XR had already.
	Creates, Duplicates, Deletes, PasswordChanges int
}

// NewCloud returns an empty cloud.
func NewCloud() *Cloud {
	return &Cloud{resources: map[string]*Record{}, counts: map[string]Counts{}}
}

// Counts returns the counts of an XR.
func (c *Cloud) Counts(owner string) Counts {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts[owner]
}

// Database returns an XR's oldest Instance, or the zero Record.
func (c *Cloud) Database(owner string) Record {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(c.resources)) {
		if r := c.resources[id]; r.Owner == owner && r.Kind == "Instance" {
			return *r
		}
	}
	return Record{}
}

// Lose removes a resource behind Crossplane's back.
func (c *Cloud) Lose(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.resources, id)
}

// Grow raises a resource's storage, as an update or the cloud's own autoscaler does.
func (c *Cloud) Grow(id string, storage int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r := c.resources[id]; r != nil {
		r.Storage = max(r.Storage, storage)
	}
}

func (c *Cloud) count(owner string, add func(*Counts)) {
	counts := c.counts[owner]
	add(&counts)
	c.counts[owner] = counts
}

func (c *Cloud) create(r Record) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(regions, r.Region) {
		return "", errNoSuchRegion
	}
	var duplicate, taken bool
	for _, other := range c.resources {
		duplicate = duplicate || other.Owner == r.Owner && other.Kind == r.Kind
		taken = taken || r.Name != "" && other.Name == r.Name
	}
	if duplicate {
		c.count(r.Owner, func(n *Counts) { n.Duplicates++ })
	}
	if taken {
		return "", errAlreadyExists
	}
	c.lastID++
	r.ID = fmt.Sprintf("id-%06d", c.lastID)
	c.resources[r.ID] = &r
	c.count(r.Owner, func(n *Counts) { n.Creates++ })
	return r.ID, nil
}

func (c *Cloud) get(account, region, id string) (Record, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := c.resources[id]
	if r == nil || r.Account != account || r.Region != region {
		return Record{}, false
	}
	r.hidden--
	return *r, r.hidden < 0
}

func (c *Cloud) setPassword(id, password string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r := c.resources[id]; r != nil && r.Password != password {
		r.Password = password
		c.count(r.Owner, func(n *Counts) { n.PasswordChanges++ })
	}
}

func (c *Cloud) remove(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r := c.resources[id]; r != nil {
		delete(c.resources, id)
		c.count(r.Owner, func(n *Counts) { n.Deletes++ })
	}
}
