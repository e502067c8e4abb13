package soak

import (
	"cmp"
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// An inventory is the part of a template that has resources of many kinds, and no secret.
type inventory struct {
	hasInventory bool

	// roleKey is the key of the role, and volume both the key and the name of the volume.
	roleKey, volume, chart string
	// archives are the names of buckets, whose keys are their positions.
	archives []string

	revoked, hasLogs, forgetsCatch, dropsSandbox bool

	// topicProject is a part of the topic's address, and pasted has the entries that people have added and left.
	topicProject string
	pasted       []string
}

// lastingInventory has the keys that no edit may delete.
var lastingInventory = []string{"network", "role", "data", "chart", "table", "archive-0", "archive-1", "logs"}

func (w *world) renderInventory(all map[string]object) {
	const ec2, s3 = "ec2.aws.m.upbound.io/v1beta1", "s3.aws.m.upbound.io/v1beta1"
	all["network"] = managed(ec2, "VPC", "network", object{"cidrBlock": "10.0.0.0/16"})
	all["chart"] = managed("helm.m.crossplane.io/v1beta1", "Release", "chart", object{"chart": object{"name": w.chart}, "values": object{"for": w.chart}})

	all[w.roleKey] = managed("iam.aws.m.upbound.io/v1beta1", "Role", w.roleKey, object{"path": "/"})
	set(all[w.roleKey], "orders-app", "metadata", "annotations", externalName)

	all[w.volume] = object{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": object{"name": w.volume}, "spec": object{"volumeMode": "Block"}}
	all["indexer"] = object{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": "indexer"}}
	set(all["indexer"], []any{object{"name": "disk", "persistentVolumeClaim": object{"claimName": w.volume}}}, "spec", "template", "spec", "volumes")

	all["table"] = managed("dynamodb.aws.m.upbound.io/v1beta1", "Table", "table", object{"hashKey": "id"})
	if !w.forgetsCatch {
		set(all["table"], true, "spec", "forProvider", "deletionProtectionEnabled")
	}
	for i, name := range w.archives {
		key := fmt.Sprint("archive-", i)
		all[key] = managed(s3, "Bucket", key, object{"tags": object{"of": name}})
		set(all[key], name, "metadata", "annotations", externalName)
	}
	all["topic"] = managed("pubsub.gcp.m.upbound.io/v1beta1", "Topic", "topic", object{"project": w.topicProject})
	if !w.revoked {
		all["ssh"] = managed(ec2, "SecurityGroupIngressRule", "ssh", object{"cidrIpv4": "0.0.0.0/0"})
	}
	if !w.dropsSandbox {
		all["sandbox"] = managed(ec2, "Instance", "sandbox", object{"instanceType": "small"})
		all["sandbox-alarm"] = managed("cloudwatch.aws.m.upbound.io/v1beta1", "MetricAlarm", "alarm", object{"dimensions": object{"InstanceId": "sandbox"}})
	}
	// Nothing shows that a place waits while the database itself is not rendered.
	if w.hasLogs && !slices.Contains(w.dropped, "db") {
		all["logs"] = w.logs()
	}
}

// logs is a bucket that is rendered for the database's region and account.
func (w *world) logs() object {
	bucket := managed("s3.aws.m.upbound.io/v1beta1", "Bucket", "logs", object{"region": w.regionOfLogs()})
	// After a restore, an account that is left out is no change of the database, so nothing would wait.
	set(bucket, cmp.Or(w.account, production), "spec", "providerConfigRef", "name")
	return bucket
}

func (w *world) regionOfLogs() string {
	if region, _ := w.region.(string); region != "" {
		return region
	}
	return home
}

var inventoryEdits = []edit{
	{name: "a revoked rule", do: lasting(func(w *world) { w.revoked = !w.revoked })},
	{name: "a new bucket", do: lasting(func(w *world) { w.hasLogs = true })},
	{name: "a new bucket in another place", do: lasting(func(w *world) {
		w.hasLogs, w.region, w.account = true, pick(w, home, "eu-west-1"), pick(w, production, "staging")
	})},
	{name: "a forgotten safety catch", do: lasting(func(w *world) { w.forgetsCatch = !w.forgetsCatch })},
	{name: "another chart", do: lasting(func(w *world) { w.chart = pick(w, "redis", "valkey") })},
	{name: "a renamed role", do: lasting(func(w *world) { w.roleKey = pick(w, "role", "app-role") })},
	{name: "a renamed volume", do: lasting(func(w *world) { w.volume = pick(w, "data", "storage") })},
	{name: "a list that loses its first item", alone: true, do: func(w *world) func() {
		w.archives = []string{"invoices"}
		w.input["allow"] = append(items(w.input, "allow"), "archive-1:delete", "archive-0:external-name=invoices")
		return func() {
			w.archives = []string{"scratch", "invoices"}
			w.setPasted(w.pasted)
		}
	}},
	{name: "an approved deletion", alone: true, do: (*world).deleteSandbox},
	{name: "an approved move", alone: true, do: (*world).moveTopic},
	{name: "a clean-up of the entries", sameGeneration: true, alone: true, do: lasting(func(w *world) { w.setPasted(nil) })},
}

func (w *world) checkInventoryWritten(key string) {
	o := w.api.latest(key).body
	parameters := at(o, "spec", "forProvider")
	switch key {
	case "app-role":
		damaged("a second role is created")
	case "storage":
		damaged("an empty volume is created")
	case "archive-0":
		if get(o, "metadata", "annotations", externalName) != "scratch" || get(parameters, "tags", "of") != "scratch" {
			damaged("the first archive becomes another archive")
		}
	case "chart":
		if get(parameters, "chart", "name") != "redis" || get(parameters, "values", "for") != "redis" {
			damaged("the Release gets another chart, or its values")
		}
	case "indexer":
		if volumes := items(o, "spec", "template", "spec", "volumes"); get(volumes[0], "persistentVolumeClaim", "claimName") != "data" {
			damaged("the indexer has no volume")
		}
	case "logs":
		if get(parameters, "region") != home || get(o, "spec", "providerConfigRef", "name") != production {
			damaged("a bucket is created where it waits")
		}
	case "table":
		if at(parameters, "deletionProtectionEnabled") != true {
			damaged("the table loses its safety catch")
		}
	}
}

func (w *world) checkInventorySettled() {
	exists := func(key string) bool { return w.api.latest(key).body != nil }
	if exists("ssh") == w.revoked {
		damaged("the revocation does not arrive, or the rule does not come back")
	}
	if w.hasLogs && w.regionOfLogs() == home && w.account == production && !exists("logs") {
		damaged("the new bucket is not created")
	}
	if mustWait := w.chart != "redis" || w.volume != "data" || w.roleKey != "role"; mustWait && w.held == "" {
		damaged("a change waits silently")
	}
}

// withRule adds a rule to the step's input.
func withRule(rule object) step {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rules := slices.Concat(req.GetInput().GetFields()["rules"].GetListValue().AsSlice(), []any{rule})
		req.Input.Fields["rules"] = must(structpb.NewValue(rules))
		return function(req)
	}
}
