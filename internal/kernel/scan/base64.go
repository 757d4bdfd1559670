package scan

import (
	"bytes"
	"encoding/base64"
	"errors"
	"slices"
)

// The vector routines take whole groups. Their twin, and what takes the rest, is encoding/base64.

// minVectorBase64 is the least input that holds a group for any of them.
const minVectorBase64 = 64

// EncodeBase64 writes src in standard base64 to dst, which must be long enough.
func EncodeBase64(dst, src []byte) {
	_ = dst[:base64.StdEncoding.EncodedLen(len(src))]
	for Vectorised && len(src) >= minVectorBase64 {
		n := encodeBase64Vector(dst, src[:min(len(src), MaxPiece)])
		dst, src = dst[n/3*4:], src[n:]
		preemptionPoint()
	}
	base64.StdEncoding.Encode(dst, src)
}

// Base64Len returns the capacity that [AppendBase64Decoded] needs.
func Base64Len(src []byte) int { return base64.RawStdEncoding.DecodedLen(unpaddedLen(src)) }

func unpaddedLen(src []byte) int { return len(bytes.TrimRight(src, "=")) }

// AppendBase64Decoded is base64.StdEncoding.AppendDecode.
func AppendBase64Decoded(dst, src []byte) ([]byte, error) {
	// The library does the last few characters again, so that even what it leaves past an error is the same.
	const redone = 8
	taken := 0
	if Vectorised && len(src) >= minVectorBase64 {
		unpadded := unpaddedLen(src)
		dst = slices.Grow(dst, Base64Len(src))
		for n := MaxPiece; n == MaxPiece && unpadded-taken >= minVectorBase64; taken += n {
			n = decodeBase64Vector(dst[len(dst)+taken/4*3:cap(dst)], src[taken:min(unpadded, taken+MaxPiece)])
			preemptionPoint()
		}
		taken = max(taken-redone, 0)
	}
	dst, err := base64.StdEncoding.AppendDecode(dst[:len(dst)+taken/4*3], src[taken:])
	if at, ok := errors.AsType[base64.CorruptInputError](err); ok {
		err = at + base64.CorruptInputError(taken)
	}
	return dst, err
}
