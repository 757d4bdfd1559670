package jsonpath

import (
	"regexp/syntax"
	"unicode/utf8"
)

// A matcher runs a compiled pattern by Thompson's method, which follows all ways through it at once.
// Package regexp does the same, but can neither count its steps nor be stopped.
type matcher struct {
	stepsLeft int64

	// reached has, for each instruction, the last round in which it was tried. There is a round for each character.
	// The count goes on from text to text, so that nothing needs clearing.
	reached []uint64
	round   uint64

	pending, next []uint32 // the instructions to try at this character, and at the following one
}

// match reports whether the program matches a part of the text. Its answer means nothing if no steps are left.
func (m *matcher) match(program *syntax.Prog, text []byte) bool {
	if len(m.reached) < len(program.Inst) {
		m.reached = make([]uint64, 2*len(program.Inst))
	}
	first := program.Inst[program.Start]
	isAnchored := first.Op == syntax.InstEmptyWidth && syntax.EmptyOp(first.Arg) == syntax.EmptyBeginText
	m.pending = m.pending[:0]
	for place := syntax.EmptyBeginText; m.stepsLeft >= 0; place = 0 {
		if !isAnchored || place == syntax.EmptyBeginText {
			m.pending = append(m.pending, uint32(program.Start))
		}
		c, size := utf8.DecodeRune(text)
		if size == 0 {
			return m.advance(program, place|syntax.EmptyEndText, c)
		}
		if m.advance(program, place, c) {
			return true
		}
		if isAnchored && len(m.pending) == 0 {
			break
		}
		text = text[size:]
	}
	return false
}

// advance reports whether a pending instruction leads to a match before the character c, at a place where
// the given anchors hold. If none does, it leaves pending the instructions that come after c.
func (m *matcher) advance(program *syntax.Prog, place syntax.EmptyOp, c rune) bool {
	m.round++
	pending, next := m.pending, m.next[:0]
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if m.reached[at] == m.round {
			continue
		}
		m.reached[at] = m.round
		m.stepsLeft--
		switch inst := &program.Inst[at]; inst.Op {
		case syntax.InstMatch:
			return true
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^place == 0 {
				pending = append(pending, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(c) {
				next = append(next, inst.Out)
			}
		}
	}
	m.pending, m.next = next, pending
	return false
}
