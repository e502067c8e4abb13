package server

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

type object = map[string]any

// ordinaryRequest has live resources of about 4 KiB. One in every so many is a
// Secret with a newly rendered password and a URL. Each of the others is a
// database that was rendered with a readable name and a blank region.
func ordinaryRequest(tb testing.TB, resources, secretEvery int) *fnv1.RunFunctionRequest {
	tb.Helper()
	wrap := func(o object) *fnv1.Resource {
		body, err := structpb.NewStruct(o)
		must(tb, err)
		return &fnv1.Resource{Resource: body}
	}
	random := rand.New(rand.NewPCG(1, 2))
	req := &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: xr(), Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	for i := range resources {
		key := fmt.Sprintf("resource-%d", i)
		rendered, live := ordinaryDatabase(key, "readable", "", 20), liveDatabase(key)
		if i%secretEvery == 0 {
			rendered, live = ordinarySecret(key, random), ordinarySecret(key, random)
			live["metadata"] = object{"name": key, "resourceVersion": "42", "managedFields": []any{owned(composer, live)}}
		}
		req.Desired.Resources[key], req.Observed.Resources[key] = wrap(rendered), wrap(live)
	}
	return req
}

func ordinarySecret(name string, random *rand.Rand) object {
	password := make([]byte, 24)
	for i := range password {
		password[i] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"[random.IntN(62)]
	}
	return object{"apiVersion": "v1", "kind": "Secret", "metadata": object{"name": name}, "data": object{
		"username": b64("app"), "password": b64(string(password)), "ca": b64(strings.Repeat("certificate ", 190)),
		"url": b64(fmt.Sprintf("postgres://app:%s@%s.example.org:5432/app", password, name)),
	}}
}

func parameters(n int, others object) object {
	for i := range n {
		others[fmt.Sprint("parameterNumber", i)] = fmt.Sprint("value-of-parameterNumber", i)
	}
	return others
}

func ordinaryDatabase(name, externalName, region string, n int) object {
	return object{
		"apiVersion": "rds.aws.m.upbound.io/v1beta1", "kind": "Instance",
		"metadata": object{"name": name, "annotations": object{"crossplane.io/external-name": externalName}},
		"spec": object{
			"providerConfigRef": object{"kind": "ClusterProviderConfig", "name": "production"},
			"forProvider": parameters(n, object{
				"region": region, "engine": "postgres", "allocatedStorage": 20, "autoGeneratePassword": false,
				"passwordSecretRef": object{"name": "orders", "key": "password"},
			}),
		},
	}
}

// liveDatabase has a name and a last parameter that its provider owns.
func liveDatabase(name string) object {
	applied := ordinaryDatabase(name, "", "us-east-1", 22)
	applied["metadata"] = object{"name": name}
	provided := object{
		"metadata": object{"annotations": object{"crossplane.io/external-name": ""}},
		"spec":     object{"forProvider": object{"parameterNumber22": ""}},
	}
	live := ordinaryDatabase(name, "", "us-east-1", 23)
	maps.Copy(live, object{
		"metadata": object{
			"name": name, "uid": "0b9d", "resourceVersion": "42", "finalizers": []any{"finalizer.managedresource.crossplane.io"},
			"annotations":   object{"crossplane.io/external-name": "db-7QZ3", "crossplane.io/external-create-succeeded": "2026-01-01T10:00:01Z"},
			"managedFields": []any{owned("provider", provided), owned(composer, applied)},
		},
		"status": object{"atProvider": parameters(23, object{"id": "db-7QZ3"}), "conditions": []any{
			object{"type": "Synced", "status": "True", "reason": "ReconcileSuccess"}, object{"type": "Ready", "status": "True", "reason": "Available"},
		}},
	})
	return live
}

const composer = "apiextensions.crossplane.io/composed/0123"

// owned returns an entry of managedFields.
func owned(manager string, o object) object {
	var fields func(v any) object
	fields = func(v any) object {
		set := object{}
		children, _ := v.(object)
		for name, child := range children {
			set["f:"+name] = fields(child)
		}
		return set
	}
	return object{"manager": manager, "fieldsType": "FieldsV1", "fieldsV1": fields(o)}
}

// ballast is a request of just over some MiB, which is little work.
func ballast(mib int) *fnv1.RunFunctionRequest {
	details, mebibyte := map[string][]byte{}, make([]byte, 1<<20)
	for i := range mib {
		details[fmt.Sprint(i)] = mebibyte
	}
	return &fnv1.RunFunctionRequest{Observed: &fnv1.State{Resources: map[string]*fnv1.Resource{"db": {ConnectionDetails: details}}}}
}

func ballasted(mib int) shape {
	return shape{size: mib, build: func(tb testing.TB, mib int) []byte {
		tb.Helper()
		return encode(tb, ballast(mib))
	}}
}
