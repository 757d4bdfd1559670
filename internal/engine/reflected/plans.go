package reflected

import "github.com/briskjson/briskjson/internal/schema"

// Plans are those that one engine has built, or has begun to.
type Plans[P any] struct {
	All map[Site]*P
	// Structs has the plan of each struct from before those of its fields are built.
	Structs map[Site]P
}

// For returns the plans among which that of a site belongs. Those of a Codec are its own.
func (shared *Plans[P]) For(s Site, dir schema.Direction) *Plans[P] {
	plans := shared
	if owner := s.Owner(); owner != nil {
		if plans, _ = owner.Plans[dir].(*Plans[P]); plans == nil {
			plans = new(Plans[P])
			owner.Plans[dir] = plans
		}
	}
	if plans.All == nil {
		plans.All, plans.Structs = map[Site]*P{}, map[Site]P{}
	}
	return plans
}
