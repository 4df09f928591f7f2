#pragma once

namespace chamfer {

/// While this lives, interrupts the thread that made it ten times for each second of processor time that it
/// uses. `ring` runs as a signal handler. Making one costs no system call after a thread's first.
class CpuAlarm {
public:
    static constexpr int rings_per_second = 10;

    CpuAlarm(void (*ring)(void*), void* argument);
    ~CpuAlarm();
    CpuAlarm(const CpuAlarm&) = delete;
    CpuAlarm& operator=(const CpuAlarm&) = delete;

private:
    static void on_signal(int number);

    void (*ring_)(void*);
    void* argument_;
    const CpuAlarm* outer_;
};

}  // namespace chamfer
