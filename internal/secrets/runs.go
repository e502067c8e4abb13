package secrets

import "github.com/functionpreserve/function-preserve/internal/scan"

// decodeRuns returns the text's runs, each with its live partner.
func (t *text) decodeRuns() []*text {
	if t.decoded {
		return t.runs
	}
	call := t.Call()
	call.Checkpoint()
	runs := scan.Base64Texts(t.rendered)
	if t.decoded = true; runs == nil {
		return nil
	}
	for i, live := range scan.Pair(call, t.rendered, runs, t.live, scan.Base64Texts(t.live)) {
		t.runs = append(t.runs, &text{Node: t.Node, rendered: runs[i].Value, live: live.Value, span: runs[i], liveSpan: live})
	}
	return t.runs
}

// taken returns the spans of the sites, and of the runs that have one.
func (t *text) taken() []scan.Span {
	var runs []scan.Span
	for _, run := range t.runs {
		if len(run.taken()) > 0 {
			runs = append(runs, run.span)
		}
	}
	return scan.Merge(t.spans(), runs)
}

// freeRuns returns the runs that overlap no site.
func (t *text) freeRuns() (free []*text) {
	byStart, spans := map[int]*text{}, []scan.Span(nil)
	for _, run := range t.decodeRuns() {
		byStart[run.span.Start], spans = run, append(spans, run.span)
	}
	for _, span := range scan.Apart(spans, t.spans()) {
		free = append(free, byStart[span.Start])
	}
	return free
}

// outsideLongerRuns drops the base64 of a value that is only part of a run. The run is searched
// whole, since the value may be in it again at another offset.
func (t *text) outsideLongerRuns(matches []scan.Span) (kept []scan.Span) {
	runs := t.decodeRuns()
	for _, m := range matches {
		for len(runs) > 0 && runs[0].span.End < m.End {
			runs = runs[1:]
		}
		if m.Encoding != scan.Base64 || len(runs) == 0 || runs[0].span.Start > m.Start || runs[0].rendered == m.Value {
			kept = append(kept, m)
		}
	}
	return kept
}
