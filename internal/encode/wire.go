package encode

import "github.com/briskjson/briskjson/internal/mem"

func planWire(t *mem.Type, mode Mode, _ any) plan { return planKind(t, mode) }
