package server

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionpreserve/function-preserve/internal/finding"
)

// Metrics count findings. Their labels come from fixed lists, never from a
// request.
type Metrics struct {
	findings *prometheus.CounterVec
	failures prometheus.Counter
}

// NewMetrics registers the counters.
func NewMetrics(r prometheus.Registerer) *Metrics {
	m := &Metrics{
		findings: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "function_preserve_findings_total",
			Help: "Findings by guard and outcome. A finding counts again on each reconcile for as long as it stands.",
		}, []string{"guard", "outcome"}),
		failures: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "function_preserve_failures_total",
			Help: "Calls that stopped the pipeline because of bad input, a limit or an internal error.",
		}),
	}
	// Prometheus cannot see the first increase of a series that starts above zero.
	for _, g := range finding.Guards {
		for _, o := range finding.Outcomes {
			m.findings.WithLabelValues(string(g), string(o))
		}
	}
	r.MustRegister(m.findings, m.failures)
	return m
}

// CountFinding counts a finding of one call.
func (m *Metrics) CountFinding(guard, outcome string) {
	m.findings.WithLabelValues(guard, outcome).Inc()
}
