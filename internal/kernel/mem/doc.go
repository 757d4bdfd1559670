// Package mem holds every use of package unsafe in the module, and a safe twin
// of each one. The twins have the same results and check every bound, so a test
// under the nounsafe tag also proves that callers stay inside their buffers.
//
// [Bytes] is raw memory, [Ref] is a value whose type is known only at run time,
// and [TypeCache] finds per-type data without a lock.
package mem
