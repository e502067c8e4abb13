package v1beta1

const (
	defaultLength  = 32
	defaultSymbols = "!@#$%&*()-_=+[]{}<>:?"
)

// Default fills in what the input leaves out. A rule's policies stay unset, so
// that it overrides only what it names.
func (in *Input) Default() {
	setDefault(&in.Mode, ModeEnforce)
	for _, r := range in.Rules {
		for i := range r.Fields {
			setDefault(&r.Fields[i].Policy, PolicyHold)
		}
	}
	for i := range in.Generate {
		p := &in.Generate[i]
		setDefault(&p.Length, new(defaultLength))
		setDefault(&p.Upper, new(true))
		setDefault(&p.Lower, new(true))
		setDefault(&p.Numeric, new(true))
		setDefault(&p.Special, new(p.MinSpecial > 0 || p.OverrideSpecial != ""))
		setDefault(&p.OverrideSpecial, defaultSymbols)
	}
}

func setDefault[T comparable](v *T, to T) {
	var unset T
	if *v == unset {
		*v = to
	}
}
