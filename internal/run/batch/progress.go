package batch

import "sync/atomic"

// A meter follows a run.
type meter struct {
	archives, ended atomic.Int64
	started, active atomic.Int64 // archives that this run has begun to extract, and is still extracting
	read, size      atomic.Int64 // their bytes
}

// Progress returns the bytes read, an estimate of the bytes in all, and the archives ended.
// It may be called at any time.
func (b *Batch) Progress() (read, total int64, ended, archives int) {
	m := &b.meter
	total = m.size.Load()
	if started := m.started.Load(); started > 0 {
		waiting := m.archives.Load() - m.ended.Load() - m.active.Load()
		total += max(waiting, 0) * (total / started)
	}
	return m.read.Load(), total, int(m.ended.Load()), int(m.archives.Load())
}

func (m *meter) begin(size int64) {
	m.size.Add(max(size, 0))
	m.started.Add(1)
	m.active.Add(1)
}

func (m *meter) end() { m.active.Add(-1) }

// Write counts bytes as read.
func (m *meter) Write(p []byte) (int, error) {
	m.read.Add(int64(len(p)))
	return len(p), nil
}
