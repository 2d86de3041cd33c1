package command

// Manner is how a command goes about its effects, where that hides some of them.
type Manner struct {
	// Copies says that what it reads may be copied with its links, which then lead on from new places.
	Copies bool
	// Detaches says that a part of it goes on after the command itself has returned.
	Detaches bool
}

// MannerOf returns the manner of src.
func MannerOf(src string, d Dialect, at Place) Manner { return walk(src, d, at).manner }
