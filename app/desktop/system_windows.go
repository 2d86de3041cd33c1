package desktop

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")
	ole32    = windows.NewLazySystemDLL("ole32.dll")
	shell32  = windows.NewLazySystemDLL("shell32.dll")
)

// toastScript is fixed. It takes its text from variables and adds it as XML text nodes.
const toastScript = `$ErrorActionPreference = 'Stop'; ` +
	`$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]; ` +
	`$xml = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02); ` +
	`$lines = @($xml.GetElementsByTagName('text')); ` +
	`$null = $lines[0].AppendChild($xml.CreateTextNode([string]$env:TICKMARK_TITLE)); ` +
	`$null = $lines[1].AppendChild($xml.CreateTextNode([string]$env:TICKMARK_BODY)); ` +
	`$manager::CreateToastNotifier('` + appName + `').Show([Windows.UI.Notifications.ToastNotification]::new($xml))`

func notify(ctx context.Context, title, body string, _ func()) error {
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, filepath.Join(system, `WindowsPowerShell\v1.0\powershell.exe`), "-NoProfile", "-NonInteractive", "-Command", toastScript)
	cmd.Env = append(os.Environ(), "TICKMARK_TITLE="+title, "TICKMARK_BODY="+body)
	cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true, CreationFlags: windows.CREATE_NO_WINDOW}
	return cmd.Run()
}

func alert(title, text string) error {
	_, err := windows.MessageBox(0, wide(text), wide(title), windows.MB_OK|windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	return err
}

func attachConsole() {
	const parentProcess = ^uintptr(0)
	// A stream that was sent to a file or a pipe stays as it is.
	var unset []**os.File
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if kind, _ := windows.GetFileType(windows.Handle((*stream).Fd())); kind != windows.FILE_TYPE_DISK && kind != windows.FILE_TYPE_PIPE {
			unset = append(unset, stream)
		}
	}
	if attached, _, _ := kernel32.NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	for _, stream := range unset {
		if console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0); err == nil {
			*stream = console
		}
	}
}

func open(target string) error { return shellExecute(nil, target) }

// openFolder ends the path in a separator, or the shell may pick a program of the same name.
func openFolder(path string) error {
	return shellExecute(wide("explore"), strings.TrimSuffix(path, `\`)+`\`)
}

// shellExecute takes a nil verb for what a double click does.
func shellExecute(verb *uint16, target string) error {
	return withCOM(func() error {
		return windows.ShellExecute(0, verb, wide(target), nil, nil, windows.SW_SHOWNORMAL)
	})
}

func reveal(path string) error {
	return withCOM(func() error {
		var item unsafe.Pointer
		result, _, _ := shell32.NewProc("SHParseDisplayName").Call(uintptr(unsafe.Pointer(wide(path))), 0, uintptr(unsafe.Pointer(&item)), 0, 0)
		if err := failure(result); err != nil {
			return err
		}
		defer windows.CoTaskMemFree(item)
		result, _, _ = shell32.NewProc("SHOpenFolderAndSelectItems").Call(uintptr(item), 0, 0, 0)
		return failure(result)
	})
}

// withCOM runs do on a thread that is set up as the shell requires.
func withCOM(do func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE)
	if err != nil && !errors.Is(err, syscall.Errno(windows.S_FALSE)) {
		return err
	}
	defer windows.CoUninitialize()
	return do()
}

// hresultError is the code of a failed COM call.
type hresultError uint32

func (e hresultError) Error() string { return fmt.Sprintf("Windows error %#x", uint32(e)) }

func failure(result uintptr) error {
	if int32(result) < 0 {
		return hresultError(result)
	}
	return nil
}

// wide returns nil for text that holds a NUL, which callers have ruled out.
func wide(text string) *uint16 {
	pointer, _ := windows.UTF16PtrFromString(text)
	return pointer
}

func unminimise(window uintptr) {
	user32 := windows.NewLazySystemDLL("user32.dll")
	if minimised, _, _ := user32.NewProc("IsIconic").Call(window); minimised != 0 {
		_, _, _ = user32.NewProc("ShowWindow").Call(window, windows.SW_RESTORE)
	}
}
