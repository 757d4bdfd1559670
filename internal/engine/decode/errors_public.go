package decode

import (
	"errors"
	"sync/atomic"
)

// The public types for an [InputError] are declared in packages json and codec, where go doc can show their fields.
// Those packages import this one, so each registers its types from its init. In a program that does not link one of
// them no code can name its types, and the InputError itself is returned.

// publicError converts between an InputError and the public type of its kind.
type publicError struct {
	fromInput func(*InputError) error
	// toInput returns nil unless err has the public type or, if unwraps is set, wraps an error of that type.
	toInput func(err error, unwraps bool) *InputError
}

var publicErrors [InvalidValue + 1]atomic.Pointer[publicError]

// SetPublicError makes E the type that users get for one kind of InputError.
func SetPublicError[E error](kind InputErrorKind, fromInput func(*InputError) E, toInput func(E) *InputError) {
	publicErrors[kind].Store(&publicError{
		fromInput: func(e *InputError) error { return fromInput(e) },
		toInput: func(err error, unwraps bool) *InputError {
			e, ok := err.(E) //nolint:errorlint // unwrapping is optional
			if unwraps {
				e, ok = errors.AsType[E](err)
			}
			if !ok {
				return nil
			}
			return toInput(e)
		},
	})
}

// public returns the error that the user gets for e.
func (e *InputError) public() error {
	if p := publicErrors[e.Kind].Load(); p != nil {
		return p.fromInput(e)
	}
	return e
}

// As lets errors.As find the public type in an error from a package that was initialised before that type's own.
func (e *InputError) As(target any) bool {
	p := publicErrors[e.Kind].Load()
	return p != nil && errors.As(p.fromInput(e), target)
}

// AsInputError returns the InputError that err itself stands for, or nil.
func AsInputError(err error) *InputError {
	if e, ok := err.(*InputError); ok { //nolint:errorlint // InputErrorOf is the one that unwraps
		return e
	}
	return fromPublic(err, false)
}

// InputErrorOf returns the InputError that err stands for or wraps.
func InputErrorOf(err error) (*InputError, bool) {
	if e := fromPublic(err, true); e != nil {
		return e, true
	}
	return errors.AsType[*InputError](err)
}

func fromPublic(err error, unwraps bool) *InputError {
	// An InvalidValue goes first, since its cause may be an error of another kind.
	for _, kind := range []InputErrorKind{InvalidValue, UnknownField, MissingKey} {
		if p := publicErrors[kind].Load(); p != nil {
			if e := p.toInput(err, unwraps); e != nil {
				return e
			}
		}
	}
	return nil
}
