package password

import (
	"github.com/functionpreserve/function-preserve/internal/finding"
	"github.com/functionpreserve/function-preserve/internal/rules"
	"github.com/functionpreserve/function-preserve/internal/splice"
	"github.com/functionpreserve/function-preserve/internal/value"
)

func (f *freezer) refill(u *use) {
	if u.text.Absent && !u.text.ComposerOwns() {
		return
	}
	c := change(u)
	c.Removal, c.Effect = u.text.Absent || u.end == len(u.text.Rendered) && u.end > 0, "the password is removed"
	c.Target = value.Format(u.text.ByName())
	if f.log.Decide(c) && u.live != "" {
		u.settle(u.live)
		f.refilled = append(f.refilled, u.live)
	}
}

// refillCopies keeps each live string from which the rendered one differs only by
// a blank in the place of a refilled password. That shows it to nobody new.
func (f *freezer) refillCopies() {
	if len(f.refilled) == 0 {
		return
	}
	passwords := newMatcher(f.refilled)
	for _, t := range f.texts {
		if t.Rendered == t.Live || t.Absent || len(t.uses) > 0 || !rules.Edits(t.Resource.Passwords) {
			continue
		}
		var blanks []splice.Edit
		for _, at := range passwords.find(t.Live, "") {
			blanks = append(blanks, splice.OrBlank(t.Live, at.start, at.end))
		}
		if splice.Yields(t.Live, blanks, t.Rendered) {
			t.edits = []splice.Edit{{End: len(t.Rendered), With: []string{t.Live}}}
			f.note(t, finding.Kept, "a copy of a password that was rendered blank")
		}
	}
}
