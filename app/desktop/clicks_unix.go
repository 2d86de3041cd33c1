//go:build unix

package desktop

import "sync"

// clicks holds what a click does, by the system's name for each notification.
var clicks sync.Map

func click(notification any) {
	if clicked, ok := clicks.LoadAndDelete(notification); ok {
		clicked.(func())()
	}
}
