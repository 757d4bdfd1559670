package jsonpath

// An operation is a comparison or a function, whose work grows with the length of its operands.
type operation func(r *run, a, b outcome) outcome

// An application is an operation and its operands, which are known by the addresses of their texts.
type application struct {
	operation *operation
	a, b      *byte
}

// leastRemembered is the length below which reading a value again is cheaper than looking up what came of it.
const leastRemembered = 128

// apply returns the term for an operation on two others. Where those can give the same long
// value for many nodes, it decodes that value once, and keeps each outcome.
func (p *parser) apply(start int, uses uses, left, right term, f operation) term {
	run := func(r *run, current int) outcome { return f(r, left.run(r, current), right.run(r, current)) }
	if left.recurs || right.recurs {
		run = remembering(left.run, right.run, f)
	}
	return p.combine(start, uses, []term{left, right}, run)
}

func remembering(left, right expression, f operation) expression {
	return func(r *run, current int) outcome {
		a, b := left(r, current), right(r, current)
		if max(len(a.text), len(b.text)) < leastRemembered {
			return f(r, a, b)
		}
		key := application{&f, a.address(), b.address()}
		result, known := r.outcomes[key]
		if !known {
			result = f(r, r.decodedOnce(a), r.decodedOnce(b))
			store(&r.outcomes, key, result)
		}
		return result
	}
}

func (o outcome) address() *byte {
	if o.text == nil {
		return nil
	}
	return &o.text[0]
}

func (r *run) decodedOnce(o outcome) outcome {
	if o.decoded != nil || len(o.text) < leastRemembered {
		return o
	}
	if o.decoded = r.scalars[o.address()]; o.decoded == nil {
		o = o.prepared()
		store(&r.scalars, o.address(), o.decoded)
	}
	return o
}
