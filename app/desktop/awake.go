package desktop

import "github.com/sirupsen/logrus"

// StayAwake keeps the computer from going to sleep by itself, until end is called or the app has gone. The screen
// may still turn off, and the person can still put it to sleep.
func StayAwake() (end func()) {
	end, err := stayAwake()
	if err != nil {
		logrus.WithError(err).Warn("could not keep the computer awake")
		return func() {}
	}
	return end
}
