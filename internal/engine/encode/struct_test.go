package encode

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// never is zero by its method, which also writes to its receiver.
type never struct{ Calls int }

func (n *never) IsZero() bool {
	n.Calls++
	return true
}

// Each field has neighbours in its word, which a quick omit test must mask out.
type Omitting struct {
	Bool   bool           `json:",omitempty"`
	Int8   int8           `json:",omitempty"`
	Uint16 uint16         `json:",omitzero"`
	Float  float32        `json:",omitempty"`
	Text   string         `json:",omitempty,omitzero"`
	Empty  []int          `json:",omitempty"`
	Nil    []int          `json:",omitzero"`
	Map    map[string]int `json:",omitempty"`
	Target *int           `json:",omitempty"`
	Point  *point         `json:",omitzero"`
	Any    any            `json:",omitempty"`
	Array  [2]int8        `json:",omitzero"`
	Time   time.Time      `json:",omitzero"`
	Never  never          `json:",omitzero"`
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomOmitting(r *rand.Rand) Omitting {
	return Omitting{
		pick(r, false, true), pick[int8](r, 0, -128), pick[uint16](r, 0, 256), pick(r, 0, float32(math.Copysign(0, -1)), 1), pick(r, "", "a"[:0], "a"),
		pick(r, nil, []int{}, []int{0}), pick(r, nil, []int{}), pick(r, nil, map[string]int{}, map[string]int{"": 0}),
		pick(r, nil, new(0)), pick(r, nil, new(point)), pick[any](r, nil, 0, ""), pick(r, [2]int8{}, [2]int8{0, 1}),
		pick(r, time.Time{}, time.Time{}.Local(), time.Unix(0, 0)), never{},
	}
}

func TestOmitRules(t *testing.T) {
	r, e := rand.New(rand.NewPCG(7, 8)), newEncoder()
	for range 300 {
		v := randomOmitting(r)
		checkRun(t, e, v)
		checkRun(t, e, struct{ *Omitting }{pick(r, nil, &v)}) // behind a pointer there is no quick test
	}
}

func TestIsZeroGetsACopyOfAValueWithoutAddress(t *testing.T) {
	var v any = Omitting{Int8: 1}
	if _, err := Marshal(v, Standard); err != nil || v.(Omitting).Never.Calls != 0 {
		t.Errorf("the method has changed the value in the interface, or the call failed with %v", err)
	}
}

func TestStructKeys(t *testing.T) {
	checkMarshal(t, struct{}{}, struct {
		Fits    int `json:"a_name_of_twenty_eight_bytes"`
		TooLong int `json:"a_name_of_twenty_nine_bytes__"`
		Escaped int `json:"<é>"`
	}{})
}
