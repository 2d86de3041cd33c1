package checkpoint

// Role is the part that one of the job's own changes plays in going back.
type Role uint8

// The roles.
const (
	Take    Role = iota // It is to be taken back.
	Void                // It has been taken back, or it took another back.
	Keep                // It is other work, which is to stay.
	Claimed             // The person brought a file back, which made it theirs.
)

// Selection says which changes to take back.
type Selection struct {
	// From is the first step that holds any, and Role is asked about each of the job's own from there on.
	From int
	Role func(step int, change Change) Role
	// Only, if set, keeps to these paths and what lies below them, the other halves of their moves, and
	// the folders that they need.
	Only []string
	// InUse, if set, reports whether another program has a file open for writing.
	InUse func(path string) bool
	// Earlier, if set, is a plan for the same From, Role and Only. It is used again if nothing has changed since.
	Earlier *Plan
}

// Ref names a change by its step and its Path.
type Ref struct {
	Step int
	Path string
}

// Thread is the selected changes to one file, wherever it was at the time, and any later ones that cannot
// stand without them.
type Thread struct {
	Changes []Ref
	// Items holds the paths of the items that take them back. There are none if the changes cancel out,
	// or if they are Moot: others have left nothing of them.
	Items []string
	Moot  bool
}
