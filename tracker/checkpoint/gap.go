package checkpoint

// GapReason says why something is not saved. The values are stored.
type GapReason uint8

// The reasons for a gap.
const (
	GapGit        GapReason = iota + 1 // A .git, which is never read or written.
	GapRebuilt                         // A folder that a tool can make again.
	GapTooLarge                        // A file above Limits.FileSize.
	GapUnreadable                      // The system would not let it be read.
	GapOnlineOnly                      // Reading it would download it.
	GapSpecial                         // Not a file, folder or link, or a name that the system reserves.
	GapNoSpace                         // The disk is full or the cap is reached.
	GapPending                         // Not copied yet, since only edits of other files have been let run.

	// unhashed is no gap: the file is saved as a clone, and its Content is a token.
	unhashed
)

// Gap is a file, or a folder with all that it holds, that cannot be brought back.
type Gap struct {
	Path   string
	Reason GapReason
}

// Personal reports whether the gap is a file of the person's that cannot be saved.
func (g Gap) Personal() bool {
	return g.Reason != GapGit && g.Reason != GapRebuilt && g.Reason != GapSpecial && g.Reason != GapPending
}

// Coverage says how much of a folder is saved.
type Coverage struct {
	Files int
	Gaps  []Gap
}

// add counts everything below the folder n, whose path is dir.
func (c *Coverage) add(dir string, n *node) {
	for _, kid := range n.children() {
		switch {
		case kid.Unsaved != 0 && kid.Unsaved != unhashed:
			c.Gaps = append(c.Gaps, Gap{join(dir, kid.name), kid.Unsaved})
		case kid.Type == Dir:
			c.add(join(dir, kid.name), kid)
		default:
			c.Files++
		}
	}
}
