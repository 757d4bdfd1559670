package decode

import (
	"sync"
	"sync/atomic"
)

// A struct's loop predicts each key from the one before it. At first it expects the order of the fields. But other systems
// sort their keys, and some fields are always absent, so it learns which key usually follows each.
//
// All goroutines share what is learnt, so writes must be rare. A few wrong predictions, chosen at random, start an
// election. While that lasts nothing is predicted, so that every key which follows casts a vote. Boyer and
// Moore's majority vote finds the winner, and each election makes the next one rarer.

// election finds the usual successor of one key.
type election struct {
	// sampleMask says that a wrong prediction counts if these bits of a random number are zero. It is 0 during an election.
	sampleMask atomic.Uint32

	// These are guarded by electionLock.
	leader            int32
	lead, votes, held uint8
}

var electionLock sync.Mutex

const (
	// Where keys come at random, the leader ends with less than minLead, and nothing is predicted.
	votesPerElection, minLead = 32, 4
	// One in 2^firstSampleBits wrong predictions starts the first election, and one in 2^maxSampleBits a late one.
	firstSampleBits, maxSampleBits = 6, 14
)

func (e *election) schedule() {
	e.sampleMask.Store(1<<min(firstSampleBits+2*e.held, maxSampleBits) - 1)
}

// isSampled reports whether a wrong prediction is to be given to [election.vote]. A counter in place of the
// linear congruential generator could fall into step with the documents, and pick the same key for ever.
func (d *Decoder) isSampled(e *election) bool {
	random := d.members.random*1664525 + 1013904223
	d.members.random = random
	return random>>16&e.sampleMask.Load() == 0
}

// vote records that the key of a field has followed. If the prediction must change it calls predict, perhaps with noField.
func (e *election) vote(field int, predict func(field int)) {
	if !electionLock.TryLock() {
		return
	}
	defer electionLock.Unlock()
	if e.sampleMask.Load() != 0 {
		// This key is no fair sample, since it was chosen for being mispredicted.
		e.sampleMask.Store(0)
		e.lead, e.votes = 0, 0
		predict(noField)
		return
	}
	switch {
	case e.lead == 0:
		e.leader, e.lead = int32(field), 1
	case e.leader == int32(field):
		e.lead++
	default:
		e.lead--
	}
	if e.votes++; e.votes == votesPerElection {
		e.held = min(e.held+1, maxSampleBits)
		e.schedule()
		if e.lead >= minLead {
			predict(int(e.leader))
		}
	}
}

// expect makes the first prediction of what follows m.
func (m *member) expect(next *member) {
	m.next.Store(next)
	m.schedule()
}

// learn records that the key of member n has followed m, and not the one that was predicted.
func (m *member) learn(members []member, n int) {
	m.vote(n, func(n int) {
		if n == noField {
			n = len(members) - 1 // its key matches nothing
		}
		m.next.Store(&members[n])
	})
}

// successor has the field whose key most likely comes next, where that which the generated code expects has not.
type successor struct {
	field atomic.Int32
	election
}

func (s *successor) learn(field int) { s.vote(field, func(field int) { s.field.Store(int32(field)) }) }
