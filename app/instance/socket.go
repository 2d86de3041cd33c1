package instance

import (
	"net"
	"os"
	"path/filepath"
	"strings"
)

const (
	socketName  = "socket"
	addressName = "address" // The file that tells a later launch where the socket is.
	tempPrefix  = "tickmark-socket-"
)

// listen opens a socket in a folder that only this user can enter. That is dir,
// unless its path is too long for a socket (about 100 bytes) or its file system
// holds none; then it is a new temporary folder.
func listen(dir string) (net.Listener, error) {
	removeSocket(dir)
	if err := os.Chmod(dir, 0o700); err == nil {
		if listener, err := listenIn(dir, dir); err == nil {
			return listener, nil
		}
	}
	temp, err := os.MkdirTemp("", tempPrefix)
	if err != nil {
		return nil, err
	}
	listener, err := listenIn(temp, dir)
	if err != nil {
		_ = os.Remove(temp)
	}
	return listener, err
}

func listenIn(socketDir, dir string) (net.Listener, error) {
	path, err := filepath.Abs(filepath.Join(socketDir, socketName))
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, addressName), []byte(path), 0o600); err != nil {
		_ = listener.Close()
		return nil, err
	}
	return listener, nil
}

func address(dir string) (string, error) {
	path, err := os.ReadFile(filepath.Join(dir, addressName))
	return string(path), err
}

// removeSocket clears away whatever listen made, in this run or a killed one.
// Only the holder of the lock may call it.
func removeSocket(dir string) {
	path, _ := address(dir)
	_ = os.Remove(filepath.Join(dir, addressName))
	_ = os.Remove(filepath.Join(dir, socketName))
	if temp := filepath.Dir(path); strings.HasPrefix(filepath.Base(temp), tempPrefix) {
		_ = os.Remove(filepath.Join(temp, socketName))
		_ = os.Remove(temp)
	}
}
