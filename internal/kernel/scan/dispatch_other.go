//go:build !(amd64 || arm64) || purego || nounsafe || easyjson_nounsafe || appengine

package scan

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Vectorised reports whether this processor runs the vector routines.
const Vectorised = false

func index(t *Text, at int, src []byte) Encoding { return indexWords(t, at, src) }

// QuoteVector declines: this build has no vector routine.
func QuoteVector(mem.Bytes, int, string, *EscapeSet) int { return -1 }

func skipVector(_ []byte, stack uint64) (end int, open uint64, valid int) { return 0, stack, 0 }

func layOut(l *Layout, src []byte) { layOutWords(l, src) }

func seek(s *seeker, src []byte) uint64             { return seekByBlocks(s, src) }
func seekClassesOf(block *[64]byte, c *seekClasses) { seekClassesWords(block, c) }

func encodeBase64Vector(_, _ []byte) int { return 0 }
func decodeBase64Vector(_, _ []byte) int { return 0 }

func findKeysVector([]byte, *keyCandidates) (end int) { return 0 }
