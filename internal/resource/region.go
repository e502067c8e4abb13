package resource

import "strings"

// RegionNames are the fields that have a region, with some provider.
var RegionNames = []string{"region", "regionSlug", "locationId", "locationConstraint", "location"}

// RegionFields returns the fields of spec.forProvider that have a region.
func (o Object) RegionFields() []string {
	if group := o.GroupKind().Group; strings.Contains(group, ".aws.") || strings.HasPrefix(group, "aws.") {
		// On AWS, location is something else, such as a URL or a data centre.
		return RegionNames[:len(RegionNames)-1]
	}
	return RegionNames
}
