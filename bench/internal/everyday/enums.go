package everyday

import (
	"fmt"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// A ticket has integers that MarshalText and UnmarshalText turn into names.
type ticket struct {
	ID       int      `json:"id"`
	Title    string   `json:"title"`
	State    state    `json:"state"`
	Priority priority `json:"priority,omitempty"`
	History  []state  `json:"history,omitempty"`
}

func newTicket(f fake.Source) ticket {
	newState := func() state { return state(f.IntN(len(stateNames))) }
	return ticket{
		ID: f.IntN(1e6), Title: f.Words(f.Between(2, 5), " "), State: newState(),
		Priority: priority(f.IntN(len(priorityNames))), History: fake.Several(f.IntN(7), newState),
	}
}

type (
	state    int
	priority int
)

var (
	stateNames    = []string{"open", "triaged", "in_progress", "waiting_for_customer", "resolved", "closed"}
	priorityNames = []string{"none", "low", "high", "urgent"}
)

func (s state) MarshalText() ([]byte, error)        { return []byte(stateNames[s]), nil }
func (s *state) UnmarshalText(text []byte) error    { return lookUp(s, stateNames, text) }
func (p priority) MarshalText() ([]byte, error)     { return []byte(priorityNames[p]), nil }
func (p *priority) UnmarshalText(text []byte) error { return lookUp(p, priorityNames, text) }

func lookUp[T ~int](to *T, names []string, text []byte) error {
	for i, name := range names {
		if name == string(text) {
			*to = T(i)
			return nil
		}
	}
	return fmt.Errorf("unknown name %q", text)
}
