package pool

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Shelves finds one goroutine's scratch by a mem.TypeID, faster than a map does.
type Shelves struct {
	// Size is the bytes held, which the owner counts.
	Size  int
	slots []slot
	count int
}

type slot struct {
	id    uintptr
	shelf any
}

// Get returns what was added for id, or nil.
func (s *Shelves) Get(id uintptr) any {
	for i := mem.Spread(id); len(s.slots) > 0; i++ {
		if at := &s.slots[i&(len(s.slots)-1)]; at.id == id || at.id == 0 {
			return at.shelf
		}
	}
	return nil
}

// Add files shelf under id, which must be new.
func (s *Shelves) Add(id uintptr, shelf any) {
	if 2*(s.count+1) > len(s.slots) {
		old := s.slots
		s.slots, s.count = make([]slot, max(16, 2*len(old))), 0
		for _, at := range old {
			if at.id != 0 {
				s.Add(at.id, at.shelf)
			}
		}
	}
	i := mem.Spread(id)
	for s.slots[i&(len(s.slots)-1)].id != 0 {
		i++
	}
	s.slots[i&(len(s.slots)-1)] = slot{id, shelf}
	s.count++
}
