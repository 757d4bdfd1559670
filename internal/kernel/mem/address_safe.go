//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// FirstByte returns nil, since a pointer cannot change its type.
func FirstByte(reflect.Value) *byte { return nil }
