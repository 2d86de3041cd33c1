// Package checkpoint saves a folder, compares its states and puts files back.
//
// A [Store] holds the content of files, each distinct content once. A [Folder]
// has an index: its last known state, which spares the next scan from reading
// unchanged files. A job has a [Journal] of numbered steps, each the changes
// that one capture found. Going back is computed from the journal, and is
// recorded as one more step, so it can itself be undone.
//
// Everything is safe for use by several goroutines and several processes.
//
// A capture is not an instant: a file that is being written while it is read
// is saved as it was read, and read again by the next capture. Owners, hard
// links and creation dates are not kept. What else is left out is named by
// [Folder.Coverage]. docs/checkpoint-format.md describes the files on disk.
package checkpoint
