package jsonpath

// An operation is a comparison or a function, whose work grows with the length of its operands.
type operation func(e *evaluator, a, b result) result

// operationKey identifies an operation and its operands, which are known by the addresses of their texts.
type operationKey struct {
	operation *operation
	a, b      *byte
}

// minMemoizedLength is the length below which reading a value again is cheaper than a map lookup.
const minMemoizedLength = 128

// apply returns the term for an operation on two others.
func (p *parser) apply(start int, types exprTypes, left, right term, f operation) term {
	eval := func(e *evaluator, current int) result { return f(e, left.eval(e, current), right.eval(e, current)) }
	if left.mayRepeat || right.mayRepeat {
		eval = memoized(left.eval, right.eval, f)
	}
	return p.combine(start, types, []term{left, right}, eval)
}

// memoized is for operands that may give the same long value for many nodes, which would make the work quadratic. It
// applies f only once to each such pair of values.
func memoized(left, right expression, f operation) expression {
	return func(e *evaluator, current int) result {
		a, b := left(e, current), right(e, current)
		if max(len(a.text), len(b.text)) < minMemoizedLength {
			return f(e, a, b)
		}
		key := operationKey{&f, a.address(), b.address()}
		out, known := e.memoizedResults[key]
		if !known {
			out = f(e, e.decodedOnce(a), e.decodedOnce(b))
			store(&e.memoizedResults, key, out)
		}
		return out
	}
}

func (r result) address() *byte {
	if r.text == nil {
		return nil
	}
	return &r.text[0]
}

// decodedOnce returns r with its decoded form, which it keeps if r is long.
func (e *evaluator) decodedOnce(r result) result {
	if r.decoded != nil || len(r.text) < minMemoizedLength {
		return r
	}
	r.decoded = e.scalars[r.address()]
	if r.decoded == nil {
		r = r.withDecoded()
		store(&e.scalars, r.address(), r.decoded)
	}
	return r
}
