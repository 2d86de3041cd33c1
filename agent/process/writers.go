package process

import "context"

// Writer says who has a file open for writing.
type Writer uint8

// The writers. Where there are both, the stranger counts.
const (
	Nobody Writer = iota
	// Relative is a process that was started through this package, or by one that was.
	Relative
	Stranger
)

// Writers tells who has files open for writing, as of the first time that it is asked. It knows of
// nobody where the system will not say.
type Writers struct {
	ctx  context.Context
	open map[string]Writer
}

// NewWriters has yet to look.
func NewWriters(ctx context.Context) *Writers { return &Writers{ctx: ctx} }
