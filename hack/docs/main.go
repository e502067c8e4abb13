// Command docs writes the pages that list what is in the catalog. Run it from the project's root.
package main

import (
	"bytes"
	"embed"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/functionpreserve/function-preserve/internal/policy"
)

//go:embed *.tmpl
var pages embed.FS

func main() {
	all := template.Must(template.New("").Funcs(template.FuncMap{"join": strings.Join}).ParseFS(pages, "*.tmpl"))
	data := struct {
		Data   policy.Kinds
		Names  policy.NameRule
		Strict policy.Profile
	}{policy.DataKinds, policy.DataNames, policy.Strict}

	for _, name := range []string{"kinds", "strict"} {
		var page bytes.Buffer
		if err := all.ExecuteTemplate(&page, name+".tmpl", data); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join("docs", name+".md"), page.Bytes(), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}
