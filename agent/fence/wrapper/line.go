//go:build unix

package wrapper

import (
	"errors"
	"io"
	"strconv"
	"syscall"
)

// Line is the socket between a wrapper and Tickmark. A message is some lists of strings, each list and
// each string led by its length, and may bring an open file.
type Line int

// NoFile stands for the file of a message that brings none.
const NoFile = -1

const (
	digits      = 8
	mostMessage = 16 << 20
)

var errGarbled = errors.New("the message is garbled")

func appendLength(text []byte, n int) []byte {
	return append(text, strconv.Itoa(100_000_000 + n)[1:]...)
}

func (l Line) send(file int, lists ...[]string) error {
	var body, rights []byte
	for _, list := range lists {
		body = appendLength(body, len(list))
		for _, item := range list {
			body = append(appendLength(body, len(item)), item...)
		}
	}
	if file != NoFile {
		rights = syscall.UnixRights(file)
	}
	for rest := append(appendLength(nil, len(body)), body...); len(rest) > 0; {
		n, err := syscall.SendmsgN(int(l), rest, rights, nil, 0)
		if err == nil {
			rest, rights = rest[n:], nil
		} else if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
	return nil
}

// receive returns a number of lists. Only a list of variables may be empty.
func (l Line) receive(count int) (lists [][]string, file int, err error) {
	file = NoFile
	head, err := l.read(digits, &file)
	size, _ := strconv.Atoi(head)
	if err != nil || size < 0 || size > mostMessage {
		return nil, file, errors.Join(errGarbled, err)
	}
	body, err := l.read(size, &file)
	length := func() int {
		n, garbled := strconv.Atoi(body[:min(digits, len(body))])
		if body = body[min(digits, len(body)):]; garbled != nil || n < 0 || n > len(body) {
			n, err = 0, errors.Join(errGarbled, err)
		}
		return n
	}
	lists = make([][]string, count)
	for i := range lists {
		for range length() {
			n := length()
			lists[i], body = append(lists[i], body[:n]), body[n:]
		}
		if lists[i] == nil && i != 1 {
			err = errors.Join(errGarbled, err)
		}
	}
	return lists, file, err
}

func (l Line) read(size int, file *int) (string, error) {
	text, control := make([]byte, size), make([]byte, syscall.CmsgSpace(4))
	for rest := text; len(rest) > 0; {
		n, controlled, _, _, err := syscall.Recvmsg(int(l), rest, control, closeOnExec)
		switch {
		case errors.Is(err, syscall.EINTR):
			continue
		case err != nil:
			return "", err
		case n == 0:
			return "", io.ErrUnexpectedEOF
		}
		if messages, _ := syscall.ParseSocketControlMessage(control[:controlled]); len(messages) > 0 {
			if files, _ := syscall.ParseUnixRights(&messages[0]); len(files) > 0 {
				*file = files[0]
			}
		}
		rest = rest[n:]
	}
	return string(text), nil
}
