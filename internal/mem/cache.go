package mem

import (
	"sync"
	"sync/atomic"
)

// TypeCache maps a [TypeID] to a *V. Readers take no lock. The zero value is empty.
type TypeCache[V any] struct {
	table atomic.Pointer[[]cacheSlot[V]]
	mu    sync.Mutex
	count int
}

type cacheSlot[V any] struct {
	id    atomic.Uintptr
	value *V // written before id is published
}

// Spread hashes a TypeID by Fibonacci multiplication, since addresses share their low bits.
func Spread(id uintptr) int { return int(uint64(id) * 0x9E3779B97F4A7C15 >> 40) }

// Get returns the value stored for id, or nil.
func (c *TypeCache[V]) Get(id uintptr) *V {
	p := c.table.Load()
	if p == nil || id == 0 {
		return nil
	}
	for table, i := *p, Spread(id); ; i++ {
		slot := &table[i&(len(table)-1)]
		if found := slot.id.Load(); found == id {
			return slot.value
		} else if found == 0 {
			return nil
		}
	}
}

// Put stores value for id, unless id has one already.
func (c *TypeCache[V]) Put(id uintptr, value *V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Get(id) != nil {
		return
	}
	c.count++
	var table []cacheSlot[V]
	if p := c.table.Load(); p != nil {
		table = *p
	}
	if c.count*4 > len(table) {
		old := table
		table = make([]cacheSlot[V], max(64, 2*len(old)))
		for i := range old {
			if id := old[i].id.Load(); id != 0 {
				insert(table, id, old[i].value)
			}
		}
	}
	insert(table, id, value)
	c.table.Store(&table)
}

func insert[V any](table []cacheSlot[V], id uintptr, value *V) {
	for i := Spread(id); ; i++ {
		if slot := &table[i&(len(table)-1)]; slot.id.Load() == 0 {
			slot.value = value
			slot.id.Store(id)
			return
		}
	}
}
