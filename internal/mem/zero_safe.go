//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// ZeroTest finds nothing zero, since reflection cannot see the words of a value.
type ZeroTest struct{}

// ZeroTestFor returns the only ZeroTest.
func ZeroTestFor(Place, reflect.Type) ZeroTest { return ZeroTest{} }

// Holds reports false.
func (ZeroTest) Holds(Ref) bool { return false }
