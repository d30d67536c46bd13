//go:build lab

package lab

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func report(b *testing.B, unit string, ours, baseline []float64) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), unit)
	if baseline != nil {
		b.ReportMetric(median(baseline), "baseline-"+unit)
		b.ReportMetric(median(ours)/median(baseline), "ratio")
	}
}

func (s *screen) awaitBlank() {
	s.awaitColour("the window goes", image.Pt(screenWidth-50, screenHeight-50), 0)
}

// compareWindows measures the program and an empty window by turns, on a LAN where another player waits.
func compareWindows(b *testing.B, unit string, measure func(s *screen, program string) (*process, float64)) {
	b.Helper()
	here, there := newLAN(b)
	there.cli("host", "standard").await("invite")
	s := here.newScreen()
	var results [2][]float64
	for b.Loop() {
		for i, program := range []string{"rookery", "empty"} {
			p, result := measure(s, built(program))
			results[i] = append(results[i], result)
			p.kill()
			s.awaitBlank()
		}
	}
	report(b, unit, results[0], results[1])
}

func BenchmarkLaunchToFirstFrame(b *testing.B) {
	compareWindows(b, "ms", func(s *screen, program string) (*process, float64) {
		start := time.Now()
		p := s.start(s.env, program)
		s.awaitFrame()
		return p, time.Since(start).Seconds() * 1000
	})
}

func BenchmarkIdleWindow(b *testing.B) {
	const settle, span = 3 * time.Second, 15 * time.Second
	compareWindows(b, "%core", func(s *screen, program string) (*process, float64) {
		p := s.start(s.env, program)
		s.awaitFrame()
		time.Sleep(settle)
		before := p.processorTime()
		time.Sleep(span)
		return p, 100 * (p.processorTime() - before).Seconds() / span.Seconds()
	})
}

func (p *process) processorTime() (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))
	check(p, err)
	for _, path := range threads {
		var running time.Duration
		data, _ := os.ReadFile(path) // a thread may have ended
		_, _ = fmt.Sscan(string(data), &running)
		total += running
	}
	return total
}

func BenchmarkLaunchToSeeingAPlayer(b *testing.B) {
	here, there := newLAN(b)
	there.cli("host", "standard", "--name", "Waiting").await("invite")
	var times []float64
	for b.Loop() {
		start := time.Now()
		p := here.cli("lobby")
		p.await("Waiting")
		times = append(times, time.Since(start).Seconds()*1000)
		p.kill()
	}
	report(b, "ms", times, nil)
	b.ReportMetric(slices.Max(times), "worst-ms")
}

// BenchmarkKillToNextMove times a restart until the opponent holds the restarted player's next move.
func BenchmarkKillToNextMove(b *testing.B) {
	var times []float64
	for b.Loop() {
		here, there := newLAN(b)
		black, white := there.cli("host", "standard", "--color", "black"), here.cli("join")
		white.typeLines("e4")
		black.typeLines("e5")
		white.await("e7e5")
		white.kill()
		start := time.Now()
		white = here.cli("resume")
		white.typeLines("Nf3")
		black.await("g1f3")
		times = append(times, time.Since(start).Seconds()*1000)
		white.kill()
		black.kill()
	}
	report(b, "ms", times, nil)
	b.ReportMetric(slices.Max(times), "worst-ms")
}

// A memory is a line of a process's status.
type memory string

const (
	resident     memory = "VmRSS:"
	peakResident memory = "VmHWM:"
	// private leaves out the pages of the program's file, which the system shares and can take back.
	private memory = "RssAnon:"
)

// of is in megabytes, and 0 once the process has ended.
func (m memory) of(pid int) float64 {
	var kibibytes float64
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(status), string(m))
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes * 1024 / 1e6
}

// BenchmarkTerminalMemory follows a match between two computer players. The baseline is the host before anybody joins.
func BenchmarkTerminalMemory(b *testing.B) {
	here, there := newLAN(b)
	var peak, own, waiting, ownWaiting float64
	for b.Loop() {
		p := here.cli("host", "standard", "--player", "bot:5", "--time", "3+2")
		p.await("invite")
		pid := p.cmd.Process.Pid
		waiting, ownWaiting = max(waiting, peakResident.of(pid)), max(ownWaiting, private.of(pid))
		opponent := there.cli("join", "--player", "bot:5")
		for !strings.Contains(p.printed(), `"event":"end"`) {
			peak, own = max(peak, peakResident.of(pid)), max(own, private.of(pid))
			time.Sleep(10 * time.Millisecond)
		}
		check(b, errors.Join(p.cmd.Wait(), opponent.cmd.Wait()))
	}
	report(b, "private-MB", []float64{own}, []float64{ownWaiting})
	report(b, "MB", []float64{peak}, []float64{waiting})
}
