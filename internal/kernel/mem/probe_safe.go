//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// Probe finds nothing zero, since reflection cannot see the words of a value.
type Probe struct{}

// IsZero reports false.
func (*Probe) IsZero(Ref) bool { return false }

// LengthProbe reports that there is no Probe.
func LengthProbe(Place) (Probe, bool) { return Probe{}, false }

// ZeroProbe reports that there is no Probe.
func ZeroProbe(reflect.Type, Place, reflect.Type) (Probe, bool) { return Probe{}, false }
