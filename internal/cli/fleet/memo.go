package fleet

import "sync"

// A memo does what many XRs need only for the first of them. It remembers an error too.
type memo[T any] struct {
	mu      sync.Mutex
	results map[string]func() (T, error)
}

func (m *memo[T]) once(key string, do func() (T, error)) (T, error) {
	m.mu.Lock()
	if m.results == nil {
		m.results = map[string]func() (T, error){}
	}
	if m.results[key] == nil {
		m.results[key] = sync.OnceValues(do)
	}
	result := m.results[key]
	m.mu.Unlock()
	return result()
}
