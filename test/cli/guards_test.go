package cli

import (
	"strings"
	"testing"
)

func TestChangesOfTheStep(t *testing.T) {
	const strong = "protect: true, profile: Strict"
	live := func(pr pullRequest) string { return list(pr.composition("databases")) }
	gold := []string{"--selector=tier=gold"}
	// The XR still runs a revision that has the step, though the live Composition has lost it.
	behind := list(
		(&pullRequest{noStep: true}).composition("databases"),
		strings.Replace(new(pullRequest).composition("old"), "kind: Composition", "kind: CompositionRevision", 1),
		"{apiVersion: example.org/v1, kind: Database, metadata: {name: a, namespace: behind}, spec: {crossplane: {compositionRevisionRef: {name: old}}}}")

	runPlans(t, map[string]planCase{
		"Same": {pr: &pullRequest{more: live(pullRequest{input: "mode: Enforce"}), flags: gold}},
		"Removed": {
			pr:   &pullRequest{more: live(pullRequest{}), noStep: true, resources: map[string]string{"keys": keys("password: {{ random }}, TOKEN: pw-i0VpEBOWfbZA")}, flags: gold},
			code: 2, want: []string{
				"shop/orders keys data.password would_keep <hidden>",
				"weakened shop/orders The preserve step is removed", "without shop/orders The Composition databases has no preserve step",
			},
		},
		"RemovedWithItsRules": {
			pr: &pullRequest{
				more: live(pullRequest{input: "rules: [{fields: [{path: data.a}]}]"}), noStep: true, flags: gold,
			},
			code: 2, want: []string{
				"shop/orders app data.a would_hold b app:data.a=b",
				"weakened shop/orders The preserve step is removed", "without shop/orders The Composition databases has no preserve step",
			},
		},
		"RemovedFromTheRevision": {
			pr:   &pullRequest{more: behind, noStep: true, flags: []string{"-n", "behind"}},
			code: 2, want: []string{"weakened behind/a The preserve step is removed", "without behind/a The Composition databases has no preserve step"},
		},
		"RemovedWithNoXR": {
			pr:   &pullRequest{more: live(pullRequest{}), noStep: true, flags: []string{"-n", "empty"}},
			code: 2, want: []string{"weakened The preserve step is removed"},
		},
		"RemovedForAWrapper": {
			pr:   &pullRequest{more: live(pullRequest{}), noStep: true, response: "conditions: [{type: ChangesAccepted}]\ncontext: {preserve.fn.crossplane.io/wrapped: {version: 1, input: {} } }", flags: gold},
			want: []string{"changes shop/orders The preserve step is removed. Another function runs the guards"},
		},
		"Added": {pr: &pullRequest{more: live(pullRequest{noStep: true}), input: "mode: Audit", flags: gold}, want: []string{"changes shop/orders The preserve step is added"}},
		"Audit": {pr: &pullRequest{more: live(pullRequest{}), input: "mode: Audit", flags: gold}, code: 2, want: []string{"weakened shop/orders mode it becomes Audit"}},
		"ProtectAndStrictAreLost": {
			pr:   &pullRequest{more: live(pullRequest{input: strong}), flags: gold},
			code: 2, want: []string{"weakened shop/orders protect it is turned off", "weakened shop/orders profile Strict is turned off"},
		},
		"Stronger": {
			pr:   &pullRequest{more: live(pullRequest{input: "mode: Audit"}), input: "profile: Strict", flags: gold},
			want: []string{"changes shop/orders mode it becomes Enforce", "changes shop/orders profile Strict is turned on"},
		},
		"OtherInput": {
			pr: &pullRequest{
				more:  live(pullRequest{input: "rules: [{region: Reject}], moved: [{from: a, to: b}, {from: c, to: d}]"}),
				input: "rules: [{region: Ignore}], moved: [{from: c, to: d}, {from: a, to: b}], allow: ['keys:data.password=pw-1']", flags: gold,
			},
			want: []string{
				`changes shop/orders rules loses {"region":"Reject"}`, `changes shop/orders rules gains {"region":"Ignore"}`,
				"changes shop/orders allow gains keys:data.password", "changes shop/orders moved the order changes",
			},
		},
		"CompositionsForbidden": {
			pr:   &pullRequest{more: live(pullRequest{}), forbids: "compositions", flags: gold},
			want: []string{"unchecked shop/orders The live Composition could not be read"},
		},
	})
}

func TestWeakenedGuardComesFirst(t *testing.T) {
	pr := &pullRequest{more: list(new(pullRequest).composition("databases")), input: "mode: Audit", resources: map[string]string{"db": instance("region: eu-west-1")}}
	stdout, stderr, code := pr.run(t)
	if code != 2 || !strings.HasPrefix(stdout, "2 XRs: a guard is weakened\n") || !strings.HasSuffix(stdout, "A guard is weakened. Changes wait in 2 of 2 XRs.\n") {
		t.Errorf("want exit code 2, and the guard first and in the verdict, got %d:\n%s%s", code, stdout, stderr)
	}
}
