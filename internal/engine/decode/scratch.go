package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/schema"
)

// scratchState is the memory in which a Decoder collects the contents of containers.
type scratchState struct {
	// byType has a [segmentStack] for each type of slice and map.
	byType pool.Scratch
	// values and members are the stacks for []any and map[string]any.
	values  []any
	members []entry
}

// size returns the bytes of memory that s holds.
func (s *scratchState) size() int {
	return s.byType.Size + cap(s.values)*mem.SizeOf[any]() + cap(s.members)*mem.SizeOf[entry]()
}

// The size of a slice or map is not known until it ends. So its elements are decoded
// into scratch, and copied to one allocation of the right size. Scratch grows by
// adding segments, never by moving, and is all zero between uses.
const firstSegmentSize, maxSegmentSize = 256, 512 << 10

// segmentLen returns how many elements of the given size the next segment should hold, after total.
func segmentLen(total, size int) int {
	size = max(size, 1)
	return max(1, min(max(2*total, firstSegmentSize/size), maxSegmentSize/size))
}

// segmentStack has a segment for each level at which slices of one type nest in each other.
type segmentStack[C any] struct {
	segments []C
	level    int
	// noPointers is set if the elements hold no pointers.
	noPointers bool
	// expectedLen, if not 0, is a length that recent slices have kept within. The next is allocated
	// with that room at once, which saves the copy for the many lists that are short.
	expectedLen int
	// shorter counts the slices since one needed all of that room.
	shorter int
}

// learn adjusts the guess to a slice of n elements of the given size.
func (s *segmentStack[C]) learn(n, size int) {
	// Room to spare must not cost the collector more than the copy would.
	const maxGuess, maxGuessBytes, patience = 4, 128, 6
	switch {
	case n == s.expectedLen:
		s.shorter = 0
	case n < s.expectedLen:
		if s.shorter++; s.shorter == patience {
			s.expectedLen, s.shorter = s.expectedLen-1, 0
		}
	case n == 1 || n <= maxGuess && n*size <= maxGuessBytes:
		s.expectedLen, s.shorter = n, 0
	default:
		s.expectedLen = 0
	}
}

// scratchID returns what the scratch for a container is filed under.
func scratchID(container *mem.Type) uintptr { return mem.TypeID(container.NilPointer()) }

func segmentStackFor[C any](d *Decoder, id uintptr, element any) *segmentStack[C] {
	if s, ok := d.scratch.byType.Get(id).(*segmentStack[C]); ok {
		return s
	}
	s := &segmentStack[C]{noPointers: hasNoPointers(reflect.TypeOf(element).Elem())}
	d.scratch.byType.Add(id, s)
	return s
}

// take returns the segment of the next level, which is empty at first.
func (s *segmentStack[C]) take() C {
	if s.level == len(s.segments) {
		s.segments = append(s.segments, *new(C))
	}
	s.level++
	return s.segments[s.level-1]
}

// replace swaps the current level's segment for one that is larger by the given bytes.
func (s *segmentStack[C]) replace(d *Decoder, segment C, growth int) {
	s.segments[s.level-1] = segment
	d.scratch.byType.Size += growth
}

func hasNoPointers(t reflect.Type) bool {
	return t.Size() > 0 && !schema.AnyInline(t, func(t reflect.Type) bool {
		return t.Kind() > reflect.Array && t.Kind() != reflect.Struct
	})
}

// push appends to a stack, doubling it so that growth leaves little garbage.
func push[E any](stack *[]E, e E) {
	if len(*stack) == cap(*stack) {
		*stack = slices.Grow(*stack, len(*stack)+32)
	}
	*stack = append(*stack, e)
}

// pop cuts a stack down to n, leaving no pointers behind, and gives up the room of a large value.
func pop[E any](stack *[]E, n int) {
	const large = 1 << 14
	if cap(*stack) > large && len(*stack) > 2*n+large/2 {
		*stack = slices.Clone((*stack)[:n])
		return
	}
	clear((*stack)[n:])
	*stack = (*stack)[:n]
}
