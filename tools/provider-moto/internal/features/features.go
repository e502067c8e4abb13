// Package features is named by the controllers that upjet generates.
package features

import "github.com/crossplane/crossplane-runtime/v2/pkg/feature"

// EnableBetaManagementPolicies turns on spec.managementPolicies.
const EnableBetaManagementPolicies = feature.EnableBetaManagementPolicies
