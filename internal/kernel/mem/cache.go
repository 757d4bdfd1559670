package mem

import (
	"sync"
	"sync/atomic"
)

// TypeCache is a [Cache] of *V.
type TypeCache[V any] struct{ all Cache }

// Get returns the value stored for id, or nil.
func (c *TypeCache[V]) Get(id uintptr) *V {
	value, _ := c.all.Get(id).(*V) // nil if there is none
	return value
}

// Put stores value for id, unless id has one already.
func (c *TypeCache[V]) Put(id uintptr, value *V) { c.all.Put(id, value) }

// Cache maps a [TypeID], or any number but 0, to a value, in a hash table with linear probing. Readers take no lock. The zero value is
// empty. It is not generic, since each instance that generated code can reach is compiled again in the user's package.
type Cache struct {
	table atomic.Pointer[[]cacheSlot]
	mu    sync.Mutex
	count int
}

type cacheSlot struct {
	id    atomic.Uintptr
	value any // written before id is published
}

// HashTypeID hashes a TypeID by Fibonacci multiplication, since addresses share their low bits.
func HashTypeID(id uintptr) int { return int(uint64(id) * 0x9E3779B97F4A7C15 >> 40) }

// Get returns the value stored for id, or nil.
func (c *Cache) Get(id uintptr) any {
	p := c.table.Load()
	if p == nil || id == 0 {
		return nil
	}
	for table, i := *p, HashTypeID(id); ; i++ {
		slot := &table[i&(len(table)-1)]
		if found := slot.id.Load(); found == id {
			return slot.value
		} else if found == 0 {
			return nil
		}
	}
}

// GetOrPut returns the value stored for id, and first stores what compute returns if there is none.
func (c *Cache) GetOrPut(id uintptr, compute func() any) any {
	if value := c.Get(id); value != nil {
		return value
	}
	c.Put(id, compute())
	return c.Get(id)
}

// Put stores value for id, unless id has one already.
func (c *Cache) Put(id uintptr, value any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Get(id) != nil {
		return
	}
	c.count++
	var table []cacheSlot
	if p := c.table.Load(); p != nil {
		table = *p
	}
	if c.count*4 > len(table) {
		old := table
		table = make([]cacheSlot, max(64, 2*len(old)))
		for i := range old {
			if id := old[i].id.Load(); id != 0 {
				insert(table, id, old[i].value)
			}
		}
	}
	insert(table, id, value)
	c.table.Store(&table)
}

func insert(table []cacheSlot, id uintptr, value any) {
	for i := HashTypeID(id); ; i++ {
		if slot := &table[i&(len(table)-1)]; slot.id.Load() == 0 {
			slot.value = value
			slot.id.Store(id)
			return
		}
	}
}
