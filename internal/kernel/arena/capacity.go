package arena

import (
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// The allocator rounds a size up to one of its classes, and beyond the largest to whole pages.
const largestClass, pageSize = 32 << 10, 8 << 10

var sizeClasses = sync.OnceValue(func() (sizes []int) {
	for size := 0; size < largestClass; sizes = append(sizes, size) {
		size = cap(mem.Uncleared(size + 1))
	}
	return sizes
})

// Buffer returns an empty slice with the capacity that append would choose for n bytes, where n is at least 1.
func (a *Arena) Buffer(n int) []byte {
	if class, _ := slices.BinarySearch(sizeClasses(), n); class < len(sizeClasses()) {
		return a.Bytes(sizeClasses()[class])[:0]
	}
	return a.Bytes((n + pageSize - 1) &^ (pageSize - 1))[:0]
}
