package decode

import (
	"time"

	"github.com/briskjson/briskjson/internal/mem"
)

// Pointer decodes into what *p points to, allocating it if need be. Null sets *p to nil.
func Pointer[P ~*T, T any](d *Decoder, i int, p *P, target Func[T]) int {
	if i = d.pastBlank(i); d.mayBeNull(i) {
		var isNull bool
		if i, isNull = d.Null(i); isNull {
			*p = nil
			return i
		}
	}
	if *p == nil {
		*p = new(T)
	}
	return target(d, i, *p)
}

func (d *Decoder) mayBeNull(i int) bool { return d.at(i) == 'n' || d.at(i) <= ' ' }

// Scalar is any boolean or real number type.
type Scalar interface {
	Signed | Unsigned | ~bool | ~float32 | ~float64
}

// ScalarPointer is [Pointer] for a target without methods that is too small to
// deserve an allocation of its own.
func ScalarPointer[P ~*T, T Scalar](d *Decoder, i int, p *P, target Func[T]) int {
	if i = d.pastBlank(i); *p != nil || d.mayBeNull(i) {
		return Pointer(d, i, p, target)
	}
	var zero T
	*p = &carve[T](d, i, 1)[0]
	**p = zero
	return target(d, i, *p)
}

// sharedTexts is a block for strings that are pointed to. It holds their bytes as well,
// so keeping one keeps only this. Its size is at most blockSize.
type sharedTexts struct {
	strings [12]string
	bytes   [blockSize - 12*16]byte
}

// textBlock is the sharedTexts in use, and how much of each part is taken.
type textBlock struct {
	shared      *sharedTexts
	count, used int
}

// StringPointer decodes a *string.
func (d *Decoder) StringPointer(i int, p **string) int {
	i = d.pastBlank(i)
	if mem.Shares && *p == nil && d.at(i) == '"' && d.flags&DontCopyString == 0 {
		const room = len(sharedTexts{}.bytes)
		end, b := d.text.NextStop(i+1), &d.texts
		if n := end - i - 1; d.at(end) == '"' && n < room/3 {
			if b.shared == nil || b.count == len(b.shared.strings) || b.used+n >= room {
				if d.text.Len-end < room/2 { // too little is left to fill another
					return Pointer(d, i, p, (*Decoder).String)
				}
				*b = textBlock{shared: new(sharedTexts)}
			}
			bytes := mem.View(b.shared.bytes[:])
			copy(bytes.Slice(b.used, n), d.text.Bytes.Slice(i+1, n))
			*p = &b.shared.strings[b.count]
			**p = bytes.String(b.used, n)
			b.count, b.used = b.count+1, b.used+n
			return end + 1
		}
	}
	return Pointer(d, i, p, (*Decoder).String)
}

// TimePointer decodes a *time.Time.
func (d *Decoder) TimePointer(i int, p **time.Time) int {
	if i = d.pastBlank(i); *p != nil || d.mayBeNull(i) {
		return Pointer(d, i, p, (*Decoder).Time)
	}
	if len(d.times) == 0 {
		const most, inputEach = 8, 256
		d.times = make([]time.Time, min(most, 1+(d.text.Len-i)/inputEach))
	}
	*p, d.times = &d.times[0], d.times[1:]
	return d.Time(i, *p)
}
