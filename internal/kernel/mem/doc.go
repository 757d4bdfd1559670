// Package mem holds every use of package unsafe in the module. Each has a safe twin, which the tag
// nounsafe selects.
//
// [Bytes] is a buffer without bounds checks, [Ref] is a pointer without a type, and [Cache] finds data
// for a type without a lock. Nothing here checks its arguments: each comment says what the caller must
// guarantee. The twins give the same results and check every bound and type, so running the tests
// under nounsafe shows whether callers do.
package mem
