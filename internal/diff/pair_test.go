package diff

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionpreserve/function-preserve/internal/limits"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func items(t *testing.T, doc string) []*structpb.Value {
	t.Helper()
	list := &structpb.ListValue{}
	data, err := yaml.YAMLToJSON([]byte(doc))
	if err == nil {
		err = list.UnmarshalJSON(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return list.GetValues()
}

func TestPair(t *testing.T) {
	cases := map[string]struct {
		rendered, live string
		want           []int
	}{
		"ByName":                {`[{name: b}, {name: c}, {name: a}]`, `[{name: a}, {name: b}]`, []int{1, -1, 0}},
		"ByKey":                 {`[{key: b}]`, `[{key: a}, {key: b}]`, []int{1}},
		"ByUser":                {`[{login: aaron}, {login: admin}]`, `[{login: admin}]`, []int{-1, 0}},
		"AnotherUser":           {`[{user: bob}]`, `[{user: ann}]`, []int{-1}},
		"ByAllRefs":             {`[{aRef: {name: x}, bRef: {name: z}}]`, `[{aRef: {name: x}, bRef: {name: w}}, {aRef: {name: x}, bRef: {name: z, policy: {}}}]`, []int{1}},
		"RefWithNoName":         {`[{password: b, roleRef: {id: x}}]`, `[{password: a}]`, []int{0}},
		"ResolvedName":          {`[{nameRef: {name: b}}]`, `[{name: "1", nameRef: {name: a}}, {name: "2", nameRef: {name: b}}]`, []int{1}},
		"RepeatedName":          {`[{name: a}, {name: a}, {name: a}]`, `[{name: a}, {name: a}]`, []int{0, 1, -1}},
		"SharedName":            {`[{name: a, db: new}, {name: a, db: x, password: c}, {name: a, db: z}]`, `[{name: a, db: x, password: b}, {name: a, db: z}]`, []int{-1, 0, 1}},
		"NameIsAdded":           {`[{name: Ann, user: a}]`, `[{user: a}]`, []int{0}},
		"OneOfTwoFlags":         {`[--password, c]`, `[--password, a, --password, b]`, []int{0, -1}},
		"ListedSecret":          {`[{host: new, token: c}, {host: a, token: d}]`, `[{host: a, token: b}]`, []int{-1, 0}},
		"NestedDefault":         {`[{m: {a: 1}}, {m: {a: 5}}]`, `[{m: {a: 1, d: 2}}]`, []int{0, -1}},
		"EqualStaysInPlace":     {`[2, 2]`, `[1, 2]`, []int{0, 1}},
		"FlagBeforeValue":       {`[--b, "1"]`, `[--a, "1", --b, "1"]`, []int{2, 3}},
		"ZonesInAnotherRegion":  {`[eu-a, eu-b, eu-c]`, `[us-a, us-b]`, []int{0, 1, -1}},
		"SwitchOwnsNoKey":       {`[-v, A=1, B=y]`, `[-v, B=x]`, []int{0, -1, 1}},
		"NameInAnotherRegion":   {`[{name: a}, {name: eu-queue}]`, `[{name: us-queue}]`, []int{-1, 0}},
		"EqualButForSecrets":    {`[{mail: new, password: c}, {mail: ann, password: d}]`, `[{mail: ann, password: a}]`, []int{-1, 0}},
		"ProviderAddsFields":    {`[{port: 2}, {port: 1}]`, `[{port: 1, id: a}, {port: 2, id: b}]`, []int{1, 0}},
		"OneIsPartOfAnother":    {`[{port: 1}, {port: 1, cidr: a}, {port: 2}]`, `[{port: 1, cidr: a}, {port: 1}]`, []int{1, 0, -1}},
		"TwoAreEqual":           {`[{password: c}]`, `[{password: a}, {password: b}]`, []int{-1}},
		"ByPosition":            {`[b, {aSelector: {a: b}}]`, `[a, {aRef: {name: x}}]`, []int{0, 1}},
		"NotIfTheLengthChanged": {`[b, c]`, `[a]`, []int{-1, -1}},
		"PositionIsSpoken":      {`[{size: 1}, {name: a}]`, `[{name: a}, {size: 2}]`, []int{-1, 0}},
		"ScalarsByValue":        {`[b, c, b]`, `[a, b, b, c]`, []int{1, 3, 2}},
		"URLsButForSecrets":     {`[new, "pg://a:x@db"]`, `["pg://a:y@db"]`, []int{-1, 0}},
		"Arguments":             {`[-v, --key=x, --port, "2"]`, `[--port, "1", --key=y]`, []int{-1, 2, 0, 1}},
		"PasswordFlag":          {`[--port, "1", --password, x]`, `[--password, z]`, []int{-1, -1, 0, 1}},
		"PortIsNoPassword":      {`[--requirepass, x]`, `[--port, "6379"]`, []int{0, -1}},
		"PasswordIsNoPort":      {`[--port, "6379"]`, `[--requirepass, x]`, []int{0, -1}},
	}
	for name, tc := range cases {
		p := pairing{call: limits.NewCall(t.Context()), rendered: items(t, tc.rendered), live: items(t, tc.live), isSecret: func(at value.Path) bool { return value.Format(at) == "token" }}
		p.pair(strings.NewReplacer("eu-", "", "us-", "").Replace, nil)
		if diff := cmp.Diff(tc.want, p.partners); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}
