package scan

// syntheticPrefixes has the shortest text that leads to each place, within an array and within an object.
var syntheticPrefixes = [...][2]string{
	atValue: {`[0,`, `{"":`}, atFirstElement: {`[`}, atFirstKey: {1: `{`}, atKey: {1: `{"":0,`}, inKey: {1: `{"`}, atColon: {1: `{""`},
	inString: {`["`, `{"":"`}, inInteger: {`[1`, `{"":1`}, inFraction: {`[1.0`, `{"":1.0`}, inExponent: {`[1e0`, `{"":1e0`},
	afterValue: {`[""`, `{"":""`},
}

// SyntheticPrefix returns a short text that leaves a Scanner in the state of s. It can stand in for
// the real one, when encoding/json is to word an error in what follows.
func (s *Scanner) SyntheticPrefix() (text []byte) {
	if s.depth == 0 && s.state == atValue {
		return nil
	}
	if s.depth == 0 {
		return []byte(syntheticPrefixes[s.state][0][1:])
	}
	for level := range s.depth - 1 {
		kinds, held := s.kinds, s.depth
		if level/64 < len(s.outerKinds) {
			kinds, held = s.outerKinds[level/64], level&^63+64
		}
		text = append(text, [...]string{`[`, `{"":`}[kinds>>(held-1-level)&1]...)
	}
	return append(text, syntheticPrefixes[s.state][s.kinds&1]...)
}

// Condense makes the end of what s has scanned into its [Scanner.SyntheticPrefix], so that
// the bytes before that can be dropped. It returns how many those are.
func (s *Scanner) Condense(scanned []byte) int {
	// This much repays the work, and is more than the longest skeleton.
	const worthwhile = 48 << 10
	if len(scanned) < worthwhile {
		return 0
	}
	skeleton := s.SyntheticPrefix()
	spare := len(scanned) - len(skeleton)
	copy(scanned[spare:], skeleton)
	return spare
}
