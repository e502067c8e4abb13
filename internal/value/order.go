package value

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/resource"
)

var (
	// An exponent is left out, since Kubernetes' parser would take minutes over a large one.
	quantity = regexp.MustCompile(`^-?\d{1,18}(\.\d{1,9})?([KMGTPE]i|[numkMGTPE])?$`)
	version  = regexp.MustCompile(`^v?\d{1,18}(\.\d{1,18}){0,9}$`)
)

// Order orders two numbers, quantities or dotted versions, and reports whether it could.
// As a quantity "1.9" is above "1.10", and as a version below. Such a pair has no order,
// unless the caller knows that they are versions.
func Order(x, y *structpb.Value, versions bool) (int, bool) {
	first, _ := Scalar(x)
	second, _ := Scalar(y)
	asVersions, areVersions := compareVersions(first, second)
	asQuantities, areQuantities := compareQuantities(first, second)
	switch {
	case isNumber(x) && isNumber(y):
		return cmp.Compare(x.GetNumberValue(), y.GetNumberValue()), true
	case !areVersions:
		return asQuantities, areQuantities
	case versions || !areQuantities:
		return asVersions, true
	}
	return asQuantities, asVersions == asQuantities
}

func isNumber(v *structpb.Value) bool {
	_, ok := v.GetKind().(*structpb.Value_NumberValue)
	return ok
}

func compareQuantities(x, y string) (int, bool) {
	if !quantity.MatchString(x) || !quantity.MatchString(y) {
		return 0, false
	}
	first, err := resource.ParseQuantity(x)
	second, otherErr := resource.ParseQuantity(y)
	return first.Cmp(second), err == nil && otherErr == nil
}

func compareVersions(x, y string) (int, bool) {
	if !version.MatchString(x) || !version.MatchString(y) {
		return 0, false
	}
	x, y = strings.TrimPrefix(x, "v"), strings.TrimPrefix(y, "v")
	for x != "" || y != "" {
		if by := cmp.Compare(nextPart(&x), nextPart(&y)); by != 0 {
			return by, true
		}
	}
	return 0, true
}

// nextPart takes the first number off a version. One that has ended goes on with zeros.
func nextPart(version *string) int64 {
	var part string
	part, *version, _ = strings.Cut(*version, ".")
	n, _ := strconv.ParseInt(part, 10, 64)
	return n
}
