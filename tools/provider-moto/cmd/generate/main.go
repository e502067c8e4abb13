// Command generate reads the Terraform provider's schema from standard input, and
// writes the types and controllers below the working directory.
package main

import (
	"encoding/json"
	"log"
	"maps"
	"os"
	"path/filepath"

	"github.com/crossplane/upjet/v2/pkg/pipeline"
	"github.com/crossplane/upjet/v2/pkg/types"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/functionpreserve/function-preserve/tools/provider-moto/config"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var all tfjson.ProviderSchemas
	if err := json.NewDecoder(os.Stdin).Decode(&all); err != nil {
		return err
	}
	for source, provider := range all.Schemas {
		maps.DeleteFunc(provider.ResourceSchemas, func(name string, _ *tfjson.Schema) bool { return !config.Has(name) })
		all.Schemas[source] = &tfjson.ProviderSchema{ResourceSchemas: provider.ResourceSchemas}
	}
	schema, err := json.Marshal(all)
	if err != nil {
		return err
	}
	root, err := os.Getwd()
	if err != nil {
		return err
	}

	p := config.Provider(schema)
	(&pipeline.PipelineRunner{
		DirAPIs:               filepath.Join(root, "generated/apis"),
		DirControllers:        filepath.Join(root, "generated/controller"),
		DirExamples:           filepath.Join(root, "generated/examples"),
		DirHack:               filepath.Join(root, "generated"),
		ModulePathAPIs:        p.ModulePath + "/generated/apis",
		ModulePathControllers: p.ModulePath + "/generated/controller",
		Scope:                 types.CRDScopeNamespaced,
	}).Run(p)
	return os.WriteFile("cmd/provider/schema.json", schema, 0o600)
}
