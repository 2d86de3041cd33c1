package desktop

import "runtime"

// stayAwake keeps a thread for itself, since the state is that thread's.
func stayAwake() (end func(), err error) {
	const continuous, systemRequired = 0x80000000, 0x1
	set, began, ended := kernel32.NewProc("SetThreadExecutionState"), make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if was, _, err := set.Call(continuous | systemRequired); was == 0 {
			began <- err
			return
		}
		began <- nil
		<-ended
		_, _, _ = set.Call(continuous)
	}()
	return func() { close(ended) }, <-began
}
