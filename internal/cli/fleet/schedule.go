package fleet

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

const (
	// maxDepth is how far a change is followed into nested XRs.
	maxDepth = 10

	// Each XR pauses between its renders, so many must be under way to keep the functions busy.
	// What bounds them is the memory for their resources, and the requests to the API server.
	resourcesAtOnce = 1000
	leastPerXR      = 8
)

// planWithNested returns a plan for each XR by its name, and for the nested XRs that those change.
// An XR that is planned again, with what its parent gives it, has the later plan.
func (p *planner) planWithNested(ctx context.Context, subjects []subject) map[string]xrPlan {
	plans, asked := map[string]xrPlan{}, map[string]bool{}
	for _, s := range subjects {
		asked[p.name(s.xr)] = true
	}
	for depth := 0; len(subjects) > 0; depth++ {
		var nested []subject
		for i, result := range p.planAll(ctx, subjects) {
			if depth == maxDepth && result.nested != nil {
				result.nested, result.unchecked = nil, append(result.unchecked, "It changes XRs that are nested too deeply to follow")
			}
			for _, s := range result.nested {
				s.isFollowed = !asked[p.name(s.xr)]
				nested = append(nested, s)
			}
			result.nested = nil
			plans[p.name(subjects[i].xr)] = result
		}
		subjects = nested
	}
	return plans
}

func (p *planner) planAll(ctx context.Context, subjects []subject) []xrPlan {
	var (
		plans = make([]xrPlan, len(subjects))
		room  = semaphore.NewWeighted(resourcesAtOnce)
		all   sync.WaitGroup
		mu    sync.Mutex
		done  int
	)
	p.Progress(0, len(subjects))
	for i, s := range subjects {
		size := int64(min(max(len(s.live.ResourceRefs()), leastPerXR), resourcesAtOnce))
		if room.Acquire(ctx, size) != nil {
			break
		}
		all.Go(func() {
			defer room.Release(size)
			plans[i] = p.planXR(ctx, s)
			mu.Lock()
			defer mu.Unlock()
			done++
			p.Progress(done, len(subjects))
		})
	}
	all.Wait()
	return plans
}

// inTurn runs what keeps a function or the processor busy.
func (p *planner) inTurn(ctx context.Context, work func() error) error {
	p.turns <- struct{}{}
	defer func() { <-p.turns }()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return work()
}
