//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import "reflect"

// FirstByte returns the address in a pointer of any type, to serve as the identity of its target.
func FirstByte(pointer reflect.Value) *byte { return (*byte)(pointer.UnsafePointer()) }
