package cases

import "runtime/debug"

// Probe notes the stack from which its methods are called.
type Probe struct{ Stack *string }

func (p Probe) MarshalJSON() ([]byte, error) {
	*p.Stack = string(debug.Stack())
	return []byte("0"), nil
}

func (p *Probe) UnmarshalJSON([]byte) error {
	p.Stack = new(string(debug.Stack()))
	return nil
}
