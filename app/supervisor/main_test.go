package supervisor

import (
	"io"
	"testing"

	"github.com/sirupsen/logrus"
	"go.uber.org/goleak"

	"tickmark/agent/agenttest"
)

func TestMain(m *testing.M) {
	agenttest.ActIfStandIn()
	logrus.SetOutput(io.Discard)
	goleak.VerifyTestMain(m)
}
