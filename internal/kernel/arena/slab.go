package arena

import "github.com/briskjson/briskjson/internal/kernel/mem"

// slab cuts runs of elements from blocks. It goes through the blocks in order, and adds one when they run out.
// So the same requests after a reset need no new block.
type slab[M any] struct {
	// current is the block before next, or is empty. Its entry in blocks is brought up to date when the slab leaves it.
	current block[M]
	next    int
	blocks  []block[M]
	// total is the sum of the blocks' lengths.
	total int
}

type block[M any] struct {
	memory       M
	used, length int
}

func (s *slab[M]) hasRoom(n int) bool { return s.current.used+n <= s.current.length }

// take returns the place of n elements, for which there must be room.
func (s *slab[M]) take(n int) (memory M, at int) {
	s.current.used += n
	return s.current.memory, s.current.used - n
}

// advance moves to a block with room for n elements of the given size, and returns the bytes that it has allocated for that.
func (s *slab[M]) advance(n, size int, allocate func(n int) M) (bytes int) {
	const firstBytes = 1024
	s.leave()
	for s.next < len(s.blocks) && s.blocks[s.next].length < n {
		s.next++
	}
	if s.next == len(s.blocks) {
		// Growing by half keeps the blocks few, and leaves at most a third unused.
		length := max(n, s.total/2, firstBytes/max(size, 1))
		s.blocks, s.total, bytes = append(s.blocks, block[M]{memory: allocate(length), length: length}), s.total+length, length*size
	}
	s.current, s.next = s.blocks[s.next], s.next+1
	return bytes
}

func (s *slab[M]) leave() {
	if s.next > 0 {
		s.blocks[s.next-1].used = s.current.used
	}
}

// rewind makes all blocks free. Unless clearUsed is nil, it is called for the part of each that was handed out.
func (s *slab[M]) rewind(clearUsed func(memory M, n int)) {
	s.leave()
	for n := range s.blocks[:s.next] {
		b := &s.blocks[n]
		if clearUsed != nil && b.used > 0 {
			clearUsed(b.memory, b.used)
		}
		b.used = 0
	}
	if s.next > 1 {
		s.current, s.next = s.blocks[0], 1
	}
	s.current.used = 0
}

// typedSlab has the values of one type. All that are free are zero.
type typedSlab struct {
	slab[mem.Ref]
	typ, list *mem.Type
	isInUse   bool
}

func (s *typedSlab) reset(*memory) {
	s.rewind(func(elements mem.Ref, n int) { elements.ClearList(s.list, n) })
	s.isInUse = false
}

func (s *typedSlab) holds(address uintptr) (found bool) {
	for _, b := range s.blocks {
		found = found || address-b.memory.Index(0, s.typ.Size).Value(s.typ).UnsafeAddr() < uintptr(b.length*s.typ.Size)
	}
	return found
}

func (s *typedSlab) expire() (writes []func()) {
	s.rewind(func(elements mem.Ref, n int) {
		writes = append(writes, func() {
			elements.ClearList(s.list, n)
			noteWrite(elements.Index(0, s.typ.Size).Value(s.typ).Addr(), n*s.typ.Size)
		})
	})
	return writes
}
