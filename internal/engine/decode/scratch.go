package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// The size of a slice or map is not known until it ends. So its elements are decoded
// into scratch, and copied to one allocation of the right size. Scratch grows by
// adding chunks, never by moving, and is all zero between uses.
const firstChunkSize, maxChunkSize = 256, 512 << 10

// chunkLen returns how many elements of the given size the next chunk should hold, after total.
func chunkLen(total, size int) int {
	size = max(size, 1)
	return max(1, min(max(2*total, firstChunkSize/size), maxChunkSize/size))
}

// shelf has a chunk for each level at which slices of one type nest in each other.
type shelf[C any] struct {
	chunks []C
	level  int
	// flat is set if the elements hold no pointers.
	flat bool
	// guess, if not 0, is a length that recent slices have kept within. The next is allocated
	// with that room at once, which saves the copy for the many lists that are short.
	guess int
	// shorter counts the slices since one needed all of that room.
	shorter int
}

// learn adjusts the guess to a slice of n elements of the given size.
func (s *shelf[C]) learn(n, size int) {
	// Room to spare must not cost the collector more than the copy would.
	const maxGuess, maxGuessBytes, patience = 4, 128, 6
	switch {
	case n == s.guess:
		s.shorter = 0
	case n < s.guess:
		if s.shorter++; s.shorter == patience {
			s.guess, s.shorter = s.guess-1, 0
		}
	case n == 1 || n <= maxGuess && n*size <= maxGuessBytes:
		s.guess, s.shorter = n, 0
	default:
		s.guess = 0
	}
}

// scratchID returns what the scratch for a container is filed under.
func scratchID(container *mem.Type) uintptr { return mem.TypeID(container.NilPointer()) }

func shelfFor[C any](d *Decoder, id uintptr, element any) *shelf[C] {
	if s, ok := d.shelves.Get(id).(*shelf[C]); ok {
		return s
	}
	s := &shelf[C]{flat: isFlat(reflect.TypeOf(element).Elem())}
	d.shelves.Add(id, s)
	return s
}

// take returns the chunk of the next level, which is empty at first.
func (s *shelf[C]) take() C {
	if s.level == len(s.chunks) {
		s.chunks = append(s.chunks, *new(C))
	}
	s.level++
	return s.chunks[s.level-1]
}

// replace swaps the current level's chunk for one that is larger by the given bytes.
func (s *shelf[C]) replace(d *Decoder, chunk C, growth int) {
	s.chunks[s.level-1] = chunk
	d.shelves.Size += growth
}

func isFlat(t reflect.Type) bool {
	return t.Size() > 0 && !schema.AnyInline(t, func(t reflect.Type) bool {
		return t.Kind() > reflect.Array && t.Kind() != reflect.Struct
	})
}
