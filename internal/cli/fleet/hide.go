package fleet

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/diff"
	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/resource"
	"github.com/functionpreserve/function-preserve/internal/scan"
	"github.com/functionpreserve/function-preserve/internal/secrets"
)

// shortestPart is the least of a Secret's value that is recognised in an error.
const shortestPart = 8

// hide takes secrets out of an error, and puts it on one line. A function may quote whatever it
// was given or has rendered, and may cut that short.
func (w *xrPlanner) hide(ctx context.Context, text string) string {
	objects := slices.Collect(maps.Keys(w.read))
	// Of what is required, each value of a Secret is known, and not only its passwords.
	req := &fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{"all": asResources(objects)}}
	safe := "The error is not shown, because it may quote a secret"
	_ = limits.Within(ctx, func(call *limits.Call) error { // If it is too costly to check, it is not shown.
		known, err := secrets.Find(req, diff.Compare(resource.NewSet(req, nil, call), nil), &v1beta1.Input{})
		if err != nil {
			return err
		}
		all, shown := hideWords(text, known, quotedParts(text, objects))
		// Some secrets have several words.
		if !known.ContainsSecret(strings.Join(shown, " ")) {
			safe = strings.Join(all, " ")
		}
		return nil
	})
	return safe
}

// hideWords returns the words of a text with each secret one replaced, and those that are not.
func hideWords(text string, known diff.KnownSecrets, quoted []bool) (all, shown []string) {
	end := 0
	for word := range strings.FieldsSeq(text) {
		start := end + strings.Index(text[end:], word)
		end = start + len(word)
		if slices.Contains(quoted[start:end], true) || known.ContainsSecret(word) || scan.MayBeGenerated(word, "") {
			all = append(all, "<hidden>")
			continue
		}
		all = append(all, word)
		shown = append(shown, word)
	}
	return all, shown
}

// quotedParts marks the bytes of a text that are a part of some Secret's value, plain or in base64.
func quotedParts(text string, objects []resource.Object) []bool {
	starts, quoted := map[string][]int{}, make([]bool, len(text))
	for i := range len(text) - shortestPart + 1 {
		starts[text[i:i+shortestPart]] = append(starts[text[i:i+shortestPart]], i)
	}
	for _, o := range objects {
		for _, key := range o.Secret().Keys() {
			plain := o.Secret().Decoded(key)
			both := plain + "\n" + base64.StdEncoding.EncodeToString([]byte(plain))
			for i := range len(both) - shortestPart + 1 {
				for _, start := range starts[both[i:i+shortestPart]] {
					copy(quoted[start:], slices.Repeat([]bool{true}, shortestPart))
				}
			}
		}
	}
	return quoted
}
