package paths

// Set holds relative paths, each with all that is below it and the folders that lead to it.
type Set map[string]bool // true for a path itself, and false for a folder above one

// SetOf returns the set of some paths.
func SetOf(paths []string) Set {
	s := Set{}
	for _, path := range paths {
		s[fold(path)] = true
		for dir := Parent(fold(path)); dir != ""; dir = Parent(dir) {
			if _, ok := s[dir]; !ok {
				s[dir] = false
			}
		}
	}
	return s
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
