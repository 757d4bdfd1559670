package decode

import "github.com/briskjson/briskjson/internal/mem"

func planWire(t *mem.Type) plan { return planKind(t) }
