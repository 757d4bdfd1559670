// Package segmentio has only tests. They check that the API which briskjson shares with
// segmentio/encoding behaves as it does there, and pin the differences that docs/extras.md lists.
package segmentio
