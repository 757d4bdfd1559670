package decode

import (
	"math/bits"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// stringCache lets the equal strings of one large document share their memory. Its records mostly repeat
// some values, and allocating and collecting those costs several times as much as finding them here.
type stringCache [1 << stringCacheBits]string

const (
	stringCacheBits = 9
	// minCachedLen is the length from which on a string repays the search.
	minCachedLen = 24
	// minCachingInput is the length of input from which on the cache repays clearing it.
	minCachingInput = 32 << 10
)

var stringCaches = sync.Pool{New: func() any { return new(stringCache) }}

// slot returns where s is if it is cached. It must have at least eight bytes. The hash reads only three
// words, so strings may share a slot, and then replace each other.
func (c *stringCache) slot(s []byte) *string {
	b, n := mem.View(s), len(s)
	hash := (b.U64(0) + bits.RotateLeft64(b.U64(n/2-4), 21) + bits.RotateLeft64(b.U64(n-8), 42) + uint64(n)) * 0x9E3779B97F4A7C15
	return &c[hash>>(64-stringCacheBits)]
}

func (d *Decoder) cacheStrings() {
	d.strings, d.chunk.maxFastLen = stringCaches.Get().(*stringCache), minCachedLen-1
}

func (d *Decoder) dropStringCache() {
	clear(d.strings[:])
	stringCaches.Put(d.strings)
	d.strings, d.chunk.maxFastLen = nil, scan.MaxRun
}
