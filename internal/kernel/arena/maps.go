package arena

import (
	"math/bits"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// mapPools has the maps of one type. A map never gives room back, and clearing takes as long as it is large. So there is a
// pool for each size class, or in time every map would be as large as the largest.
type mapPools struct {
	classes []mapPool
	// entrySize is about what a map takes for each entry that it has room for.
	entrySize int
	isInUse   bool
}

type mapPool struct {
	// maps has first those that are handed out, and then the free ones, which are empty.
	maps []pooledMap
	// usedBefore is what used was at the last reset.
	used, usedBefore int
}

// pooledMap is a map with the size class that it has reached. That exceeds its pool's if it was given more entries than were announced.
type pooledMap struct {
	entries reflect.Value // not embedded: a promoted Method would make the linker keep every method
	class   int
}

// classOf returns the size class of a map with n entries. The maps of a class have room for mem.SmallMap<<class.
func classOf(n int) int { return bits.Len(uint(max(n, 1)-1) / mem.SmallMap) }

// Map returns an empty map of type t, with room for n entries.
func (a *Arena) Map(t *mem.Type, n int) reflect.Value {
	m, id, class := a.memory(), mem.TypeID(t.NilPointer()), classOf(n)
	p, ok := m.byMapType.Get(id).(*mapPools)
	if !ok {
		p = &mapPools{entrySize: 2 * int(t.Type.Key().Size()+t.Elem().Size()+1)}
		m.byMapType.Add(id, p)
	}
	if !p.isInUse {
		p.isInUse, m.inUse = true, append(m.inUse, p)
	}
	pool := p.class(class)
	if pool.used == len(pool.maps) {
		pool.maps = append(pool.maps, pooledMap{reflect.MakeMapWithSize(t.Type, mem.SmallMap<<class), class})
		m.size += p.bytes(class)
	}
	taken := pool.maps[pool.used]
	pool.used, m.used = pool.used+1, m.used+p.bytes(taken.class)
	return taken.entries
}

func (p *mapPools) class(class int) *mapPool {
	for len(p.classes) <= class {
		p.classes = append(p.classes, mapPool{})
	}
	return &p.classes[class]
}

func (p *mapPools) bytes(class int) int { return p.entrySize * mem.SmallMap << class }

func (p *mapPools) reset(m *memory) {
	const maxSpareClasses = 4
	for class := range p.classes {
		pool := &p.classes[class]
		for n := pool.used - 1; n >= 0; n-- {
			taken := &pool.maps[n]
			needed := max(class, classOf(taken.entries.Len()))
			taken.entries.Clear()
			if needed > taken.class {
				m.size, taken.class = m.size+p.bytes(needed)-p.bytes(taken.class), needed
			} else if taken.class > needed+maxSpareClasses {
				last := len(pool.maps) - 1
				m.size -= p.bytes(taken.class)
				*taken, pool.maps[last] = pool.maps[last], pooledMap{}
				pool.maps = pool.maps[:last]
			}
		}
		pool.used, pool.usedBefore = 0, min(pool.used, len(pool.maps))
	}
	p.isInUse = false
}

// handedOut reports whether the map at address was handed out before the last reset.
func (p *mapPools) handedOut(address uintptr) bool {
	return slices.ContainsFunc(p.classes, func(pool mapPool) bool {
		return slices.ContainsFunc(pool.maps[:max(pool.used, pool.usedBefore)], func(m pooledMap) bool { return m.entries.Pointer() == address })
	})
}

func (p *mapPools) expire() (writes []func()) {
	for _, pool := range p.classes {
		for _, m := range pool.maps {
			writes = append(writes, func() {
				m.entries.Clear()
				noteWrite(m.entries, 1)
			})
		}
	}
	return writes
}
