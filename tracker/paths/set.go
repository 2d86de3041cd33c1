package paths

// Set holds relative paths, and the folders that lead to them.
type Set map[string]bool // true where all that is below a path is in it too

// SetOf returns the set of some paths, each with all that is below it.
func SetOf(paths []string) Set {
	s := Set{}
	for _, path := range paths {
		s.Add(path)
		s[fold(path)] = true
	}
	return s
}

// Add puts in a path, without what is below it.
func (s Set) Add(path string) {
	for path = fold(path); path != ""; path = Parent(path) {
		if _, ok := s[path]; ok {
			return
		}
		s[path] = false
	}
}

// Has reports whether a path is in the set.
func (s Set) Has(path string) bool {
	path = fold(path)
	if _, ok := s[path]; ok {
		return true
	}
	for ; path != ""; path = Parent(path) {
		if s[path] {
			return true
		}
	}
	return s[""]
}
