package preserve

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// A conversation renders one value after another, and shows each call the last message.
type conversation struct {
	t            *testing.T
	f            fixture
	path         string
	said, reason string
	saidAt       int
	// dated is false of a Crossplane whose conditions have no generation.
	dated bool
}

func (c *conversation) render(generation int, value string) answer {
	c.t.Helper()
	synced := object{"type": "Synced", "status": "True"}
	if c.dated {
		synced["observedGeneration"] = c.saidAt
	}
	c.f.XR = object{"metadata.generation": generation, "status.conditions": []any{synced, object{"type": "ChangesAccepted", "reason": c.reason, "message": c.said}}}
	c.f.Desired = map[string]object{"db[1]": {"like": "rds", c.path: value}}
	a := call(c.t, newBuilder(c.t).request(c.f))
	c.said, c.reason, c.saidAt = a.GetConditions()[0].GetMessage(), a.GetConditions()[0].GetReason(), generation
	return a
}

func (c *conversation) wantQuoted(generation int, value string, quoted bool) {
	c.t.Helper()
	c.render(generation, value)
	if strings.Contains(c.said, value) != quoted || strings.Contains(c.said, "differs on every render") == quoted {
		c.t.Errorf("want %q to be quoted: %t, got:\n%s", value, quoted, c.said)
	}
}

func eachHeldValue(t *testing.T, check func(t *testing.T, c *conversation)) {
	t.Helper()
	const engine = "spec.forProvider.engine"
	live := object{"like": "rds"}
	for name, tc := range map[string]struct {
		path       string
		live, rule object
	}{
		"Name":         {"@name", live, object{}},
		"RejectedName": {"@name", live, object{"externalName": "Reject"}},
		"Region":       {"spec.forProvider.region", live, object{}},
		"Field":        {engine, live, object{"fields": []any{object{"path": engine}}}},
	} {
		for _, dated := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/dated=%t", name, dated), func(t *testing.T) {
				f := fixture{Input: object{"rules": []any{tc.rule}}, Observed: map[string]object{"db[1]": tc.live}}
				check(t, &conversation{t: t, f: f, path: tc.path, dated: dated})
			})
		}
	}
}

func TestRandomNameThatIsKeptIsOnlyCounted(t *testing.T) {
	byProvider := object{"like": "rds", "owners": object{"provider": []any{"@name"}}}
	c := &conversation{t: t, f: fixture{Observed: map[string]object{"db[1]": byProvider}}, path: "@name"}
	for _, name := range []string{"media-k3x9q", "media-p7w2m"} {
		if c.render(1, name); c.said != "db[1]: kept 1 live value." {
			t.Errorf("want only a count, got %q", c.said)
		}
	}
}

func TestMessageSettlesOnARandomValue(t *testing.T) {
	eachHeldValue(t, func(t *testing.T, c *conversation) {
		t.Helper()
		c.wantQuoted(1, "media-k3x9q", true)
		c.wantQuoted(1, "media-350xc", false)
		settled := c.said
		for _, value := range []string{"media-a", "media-k3x9q", "media-longer-7"} {
			if c.render(1, value); c.said != settled {
				t.Errorf("want the message to stay\n%s\ngot\n%s", settled, c.said)
			}
		}
		c.wantQuoted(2, "media-fixed", true)
	})
}

func TestSecondEditIsQuoted(t *testing.T) {
	eachHeldValue(t, func(t *testing.T, c *conversation) {
		t.Helper()
		c.wantQuoted(1, "media-one", true)
		c.wantQuoted(1, "media-one", true)
		c.wantQuoted(2, "media-two", c.dated)
		c.wantQuoted(2, "media-two", true)
		// An edit of an annotation makes no new generation.
		c.wantQuoted(2, "media-three", false)
		c.wantQuoted(2, "media-three", true)
		c.wantQuoted(2, "media-three", true)
	})
}

func TestOfferedRuleMatches(t *testing.T) {
	eachHeldValue(t, func(t *testing.T, c *conversation) {
		t.Helper()
		c.render(1, "media-k3x9q")
		c.render(1, "media-350xc")
		var rule object
		must(t, yaml.Unmarshal([]byte(regexp.MustCompile(`\{match.*\}`).FindString(c.said)), &rule))
		rules, _ := c.f.Input["rules"].([]any)
		c.f.Input = object{"rules": append(rules, rule)}
		if a := c.render(1, "media-b"); len(a.reported()) > 0 || !strings.Contains(a.GetDesired().String(), "media-b") {
			t.Errorf("want the rule %v to let the value through, got:\n%s", rule, a.said())
		}
	})
}

func TestMessageSettlesUnderAudit(t *testing.T) {
	c := &conversation{t: t, path: "@name", f: fixture{Input: object{"mode": "Audit"}, Observed: map[string]object{"db[1]": {"like": "rds"}}}}
	c.wantQuoted(1, "media-k3x9q", true)
	c.f.Observed["db[1]"]["@name"] = "media-k3x9q"
	first := c.said
	if c.render(1, "media-350xc"); c.said != first {
		t.Errorf("want the first line to stand, got:\n%s", c.said)
	}
}

// A line that is left out has no history, so none may fit only while it is quoted.
func TestFullMessageSettles(t *testing.T) {
	b := newBuilder(t)
	for length := 10; length < 40; length++ {
		said, before := "", ""
		for render := range 8 {
			f := fixture{Observed: map[string]object{}, Desired: map[string]object{}}
			f.XR = object{"metadata.generation": 1, "status.conditions": []any{object{"type": "ChangesAccepted", "message": said}}}
			for i := range 16 {
				key := fmt.Sprint("db", i)
				f.Observed[key] = object{"like": "rds", "@name": fmt.Sprintf("%0*d", length, i)}
				f.Desired[key] = object{"like": "rds", "@name": fmt.Sprintf("%0*d", length, 100*(render+1)+i)}
			}
			said, before = call(t, b.request(f)).GetConditions()[0].GetMessage(), said
		}
		if said != before {
			t.Fatalf("with names of %d characters, the message goes from\n%s\nto\n%s", length, before, said)
		}
	}
}

func TestFullMessageSettlesUnderAudit(t *testing.T) {
	f := fixture{Input: object{"mode": "Audit"}, Observed: map[string]object{}, Desired: map[string]object{}}
	for i := range 30 {
		key := fmt.Sprint("db", i)
		f.Observed[key], f.Desired[key] = object{"like": "rds"}, object{"like": "rds", "@name": key}
	}
	b := newBuilder(t)
	first := call(t, b.request(f)).GetConditions()[0].GetMessage()
	f.XR = object{"status.conditions": []any{object{"type": "ChangesAccepted", "reason": "WouldHold", "message": first}}}
	if second := call(t, b.request(f)).GetConditions()[0].GetMessage(); second != first || !strings.Contains(first, "left out") {
		t.Errorf("want a full message to stay\n%s\ngot\n%s", first, second)
	}
}
