package measure

import (
	"fmt"
	"runtime"
	"sync"
)

// LiveHeap is the number of bytes that [KeepLiveHeap] keeps alive, to within a few per cent.
const LiveHeap = 16 << 20

// A session stands for what a server keeps between requests: small objects that point to each other.
type session struct {
	id, user string
	roles    []string
	previous *session
	page     []byte
}

const (
	// pageSize makes about half of a session plain bytes, which the collector need not scan.
	pageSize = 320
	// sessionSize is what the allocator gives one session, with all its parts and its place in the map.
	sessionSize = 606
)

// sessions keeps its result, and so keeps it alive.
var sessions = sync.OnceValue(newSessions)

// KeepLiveHeap gives the process the live heap of a small server, for good. With next to none, Go
// collects after every 4 MB and has nothing to mark, which no real program sees.
func KeepLiveHeap() {
	sessions()
	runtime.GC() // so that no collection is under way when a measurement starts
}

func newSessions() map[string]*session {
	const count = LiveHeap / sessionSize
	all := make(map[string]*session, count)
	var latest *session
	for n := range count {
		latest = &session{
			id:       fmt.Sprintf("%032x", n),
			user:     fmt.Sprintf("user%08d@example.com", n),
			roles:    []string{fmt.Sprintf("reader of %06d", n), fmt.Sprintf("writer of %06d", n)},
			previous: latest,
			page:     make([]byte, pageSize),
		}
		all[latest.id] = latest
	}
	return all
}
