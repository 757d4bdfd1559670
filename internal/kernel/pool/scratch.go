package pool

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Scratch maps a mem.TypeID to the scratch memory that one decoder or encoder keeps for that type. It is a hash table
// with linear probing, like mem.Cache, but for one goroutine and so without atomic loads.
type Scratch struct {
	// Size is the number of bytes that the values hold. The caller keeps it up to date.
	Size  int
	slots []slot
	count int
}

type slot struct {
	id    uintptr
	value any
}

// Get returns what was added for id, or nil.
func (s *Scratch) Get(id uintptr) any {
	for i := mem.HashTypeID(id); len(s.slots) > 0; i++ {
		if at := &s.slots[i&(len(s.slots)-1)]; at.id == id || at.id == 0 {
			return at.value
		}
	}
	return nil
}

// Add stores value for id, which must be new.
func (s *Scratch) Add(id uintptr, value any) {
	if 2*(s.count+1) > len(s.slots) {
		old := s.slots
		s.slots, s.count = make([]slot, max(16, 2*len(old))), 0
		for _, at := range old {
			if at.id != 0 {
				s.Add(at.id, at.value)
			}
		}
	}
	i := mem.HashTypeID(id)
	for s.slots[i&(len(s.slots)-1)].id != 0 {
		i++
	}
	s.slots[i&(len(s.slots)-1)] = slot{id, value}
	s.count++
}
