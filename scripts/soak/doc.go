// Package soak puts the built Tickmark through kills, faults and long use. As they stand, its tests
// are a quick version; `make soak` runs them at full length. See docs/reliability.md.
package soak
