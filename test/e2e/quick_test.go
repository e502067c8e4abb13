package e2e

import (
	"flag"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

var lane = flag.String("lane", "", "Run one lane of the quick suite, with the function only.")

// lanes are the quick suite, which runs on every commit. Each scenario is here for something
// that the simulator in test/soak cannot show. A new one stays out, unless it replaces one.
//
// Scenarios kill the function and restart Crossplane, so two cannot share a control plane.
// The Makefile runs the lanes side by side, each with its own. They take about equally long.
var lanes = map[string][]func(*testing.T){
	"1": {
		TestReadableName,             // A forced apply races with a real reconciler's create.
		TestReadableNameAsync,        // So it does with a create in the background, and a restart.
		TestIncidentNoLateInitialize, // Only the provider's status has the name.
		TestRegionChanges,            // A person approves what the XR's condition offers.
		TestMoved,                    // Crossplane applies one object under two keys.
		TestRestore,                  // Crossplane rewrites managedFields after a restore.
		TestLoop,                     // A frozen password lets the circuit breaker stay closed.
		TestLegacyClaim,              // Crossplane publishes the connection details.
		TestRotateFrozen,             // The function is killed in the middle of a rotation.
		TestPlanNamespaced,           // The plan agrees with the conditions.
		TestPlanAsksAsCrossplaneDoes, // Its requests are those of the real composer.
	},
	"2": {
		TestDroppedWithItsSecret,     // What is put back survives Crossplane's deletion, and causes no write.
		TestEmptyRender,              // So does all of an XR, with a nested one.
		TestProtectClaim,             // Crossplane's webhook refuses the deletion.
		TestAuditLasts,               // Crossplane's cache of the XR is stale.
		TestClaimBecomesNamespacedXR, // The guide's commands, with the garbage collector.
		TestSourceOfAnEarlierStep,    // Crossplane shows a required Secret to one step only.
	},
	"3": {
		TestGeneratedValuesCached,   // Crossplane caches the template's responses.
		TestHandOverIsCalledOffLate, // Two XRs and a provider race for one database.
		TestLostCluster,             // The snapshot command, and a second control plane.
		TestChecksum,                // Real watches bring the renders that restart the pods, and fill the circuit breaker.
	},
}

// selectLane makes the tests of -lane the only ones that run.
func selectLane() error {
	if *lane == "" {
		return nil
	}
	var names []string
	for _, test := range lanes[*lane] {
		qualified := runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name()
		names = append(names, strings.TrimPrefix(path.Ext(qualified), "."))
	}
	if names == nil {
		return fmt.Errorf("there is no lane called %q", *lane)
	}
	return flag.Set("test.run", "^("+strings.Join(names, "|")+")$")
}
