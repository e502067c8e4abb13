// Package config tells upjet which AWS resources to generate, and how they are named.
package config

import "github.com/crossplane/upjet/v2/pkg/config"

const module = "github.com/functionpreserve/function-preserve/tools/provider-moto"

var resources = map[string]struct {
	group, kind string
	name        config.ExternalName
}{
	"aws_vpc":         {"ec2", "VPC", config.IdentifierFromProvider},
	"aws_s3_bucket":   {"s3", "Bucket", config.ParameterAsIdentifier("bucket")},
	"aws_rds_cluster": {"rds", "Cluster", config.ParameterAsIdentifier("cluster_identifier")},
}

// Has reports whether the provider has a Terraform resource type.
func Has(name string) bool { return resources[name].kind != "" }

// Provider configures the namespaced kinds, from a schema that has no others.
func Provider(schema []byte) *config.Provider {
	p := config.NewProvider(schema, "aws", module, []byte("name: aws"),
		config.WithRootGroup("aws.m.upbound.io"),
		config.WithFeaturesPackage("internal/features"),
		config.WithBasePackages(config.BasePackages{}),
		config.WithDefaultResourceOptions(configure))
	p.ConfigureResources()
	return p
}

func configure(r *config.Resource) {
	c := resources[r.Name]
	r.ShortGroup, r.Kind, r.ExternalName, r.Version = c.group, c.kind, c.name, "v1beta1"

	// As in provider-upjet-aws, region is required, and tags_all is in status only.
	region, tags := r.TerraformResource.Schema["region"], r.TerraformResource.Schema["tags_all"]
	region.Required, region.Optional, region.Computed = true, false, false
	tags.Optional, tags.Computed = false, true
}
