package more

// Gauge holds a type that has gained a method.
type Gauge struct{ Level Level }

// Level had no method at generation, so the code for Gauge is stale on purpose.
type Level int

// MarshalText writes a fixed word.
func (Level) MarshalText() ([]byte, error) { return []byte("high"), nil }
