package scroll

// Place is how far a list has been scrolled. Its zero value is where a new list starts.
type Place struct {
	// Row is the first row on screen, and Offset is how much of it is above the edge.
	Row    int
	Offset float32
	// Held reports that the person has scrolled away from the list's lead.
	Held bool
}

func (p Place) before(other Place) bool {
	return p.Row < other.Row || p.Row == other.Row && p.Offset < other.Offset
}

func earlier(a, b Place) Place {
	if b.before(a) {
		return b
	}
	return a
}

func later(a, b Place) Place {
	if a.before(b) {
		return b
	}
	return a
}
