package supervisor_test

import (
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/sirupsen/logrus"
	"go.uber.org/goleak"

	"tickmark/agent/agenttest"
)

// roles are the other programs that the test binary can be, named by its first argument.
var roles = map[string]func(args []string) error{"host": actAsHost, "server": actAsServer}

func TestMain(m *testing.M) {
	agenttest.ActIfStandIn()
	logrus.SetOutput(io.Discard)
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		if err := roles[os.Args[1]](os.Args[2:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	goleak.VerifyTestMain(m)
}
