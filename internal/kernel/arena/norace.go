//go:build !race

package arena

import "reflect"

const detectsRaces = false

func (*memory) expireUnseen()      {}
func noteWrite(reflect.Value, int) {}
