package soak

import (
	"encoding/base64"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// These steps each have one fault, for TestOracleSeesDamage.

func resourceOf(state *fnv1.State, key string) object {
	return state.GetResources()[key].GetResource().AsMap()
}

// asRendered does not guard one resource.
func asRendered(key string) step {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := function(req)
		if rendered := req.GetDesired().GetResources()[key]; rendered != nil {
			rsp.Desired.Resources[key] = rendered
		}
		return rsp
	}
}

// passesBlanks does not guard one resource while the users' passwords are blank.
func passesBlanks(key string) step {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		for _, user := range items(resourceOf(req.GetDesired(), "users"), "spec", "forProvider", "values", "users") {
			if get(user, "password") == "" {
				return asRendered(key)(req)
			}
		}
		return function(req)
	}
}

// unedited takes the live content of some resources for their render.
func unedited(keys ...string) step {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		for _, key := range keys {
			live, rendered := resourceOf(req.GetObserved(), key), resourceOf(req.GetDesired(), key)
			for _, field := range []string{"data", "spec"} {
				if live[field] != nil && rendered[field] != nil {
					rendered[field] = live[field]
					req.Desired.Resources[key] = wrap(rendered)
				}
			}
		}
		return function(req)
	}
}

// withChecksum gives the pods a checksum that depends only on the XR's generation.
func withChecksum(of func(generation any) string) step {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := function(req)
		if o := resourceOf(rsp.GetDesired(), "worker"); len(o) > 0 {
			generation := at(req.GetObserved().GetComposite().GetResource().AsMap(), "metadata", "generation")
			set(o, of(generation), "spec", "template", "metadata", "annotations", checksum)
			rsp.Desired.Resources["worker"] = wrap(o)
		}
		return rsp
	}
}

// copiesLivePassword writes the live password to the ConfigMap, whatever that has had.
func copiesLivePassword(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	rsp := function(req)
	password := must(base64.StdEncoding.DecodeString(get(resourceOf(req.GetObserved(), "credentials"), "data", "password")))
	if o := resourceOf(rsp.GetDesired(), "config"); len(o) > 0 {
		set(o, "auth="+string(password), "data", "connection")
		rsp.Desired.Resources["config"] = wrap(o)
	}
	return rsp
}

// silent holds changes, but says that it accepts all.
func silent(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	rsp := function(req)
	for _, c := range rsp.GetConditions() {
		c.Status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	return rsp
}

// forgetful sees nothing live after the first generation, so a generate entry draws again.
func forgetful(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	if at(req.GetObserved().GetComposite().GetResource().AsMap(), "metadata", "generation") != 1.0 {
		clear(req.GetObserved().GetResources())
	}
	return function(req)
}
