package server

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/resource"
)

// Metrics count findings. Their labels come from fixed lists, but for the kind and the namespace
// of an XR that waits.
type Metrics struct {
	findings *prometheus.CounterVec
	waiting  *prometheus.CounterVec
	failures prometheus.Counter
}

// NewMetrics registers the counters.
func NewMetrics(r prometheus.Registerer) *Metrics {
	m := &Metrics{
		findings: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "function_preserve_findings_total",
			Help: "Findings by guard and outcome. A finding counts again on each reconcile for as long as it stands.",
		}, []string{"guard", "outcome"}),
		// Prometheus has its own labels called namespace and kind, for the pod that it scrapes.
		waiting: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "function_preserve_waiting_total",
			Help: "Changes that wait, by their XR's kind and namespace. A change counts again on each reconcile for as long as it waits.",
		}, []string{"xr_kind", "xr_namespace", "guard", "outcome"}),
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
	r.MustRegister(m.findings, m.waiting, m.failures)
	return m
}

// CountFinding counts a finding of one call.
func (m *Metrics) CountFinding(xr resource.Object, guard, outcome string) {
	m.findings.WithLabelValues(guard, outcome).Inc()
	if finding.Outcome(outcome).Waits() {
		m.waiting.WithLabelValues(clip(xr.GroupKind().String()), clip(xr.TenantNamespace()), guard, outcome).Inc()
	}
}
