package process

import (
	"maps"
	"testing"
)

func TestAnAppIsWhatShowsWithItsLauncherAndItsChildren(t *testing.T) {
	got := apps([]member{
		{pid: 1, program: "/usr/bin/bash"}, {pid: 2, parent: 1, program: "/opt/office/splash"}, {pid: 3, parent: 2, program: "/opt/office/main", shows: true},
		{pid: 5, parent: 4, program: "/usr/bin/cat"}, {pid: 4, parent: 3, program: "/usr/bin/java"},
		{pid: 6, parent: 1, program: "/usr/bin/editor", shows: true}, {pid: 7, parent: 1, program: "/usr/bin/python3"},
	})
	if want := map[int]bool{1: false, 2: true, 3: true, 4: true, 5: true, 6: true, 7: false}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
