// Package input holds the versions of the function's input.
package input

//go:generate go tool -modfile=../tools/controller-gen/go.mod controller-gen paths=./v1beta1 object crd:crdVersions=v1 output:artifacts:config=../package/input
