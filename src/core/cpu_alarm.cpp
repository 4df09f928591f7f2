#include "core/cpu_alarm.hpp"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#include <atomic>

namespace chamfer {
namespace {

thread_local std::atomic<const CpuAlarm*> innermost_alarm = nullptr;

class ThreadTimer {
public:
    explicit ThreadTimer(void (*handler)(int)) {
        struct sigaction action{};
        action.sa_handler = handler;
        action.sa_flags = SA_RESTART;
        sigaction(SIGVTALRM, &action, nullptr);

        sigevent event{};
        event.sigev_notify = SIGEV_THREAD_ID;
        event.sigev_signo = SIGVTALRM;
        event._sigev_un._tid = gettid();
        exists_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
        constexpr timespec period{.tv_nsec = 1'000'000'000 / CpuAlarm::rings_per_second};
        constexpr itimerspec schedule{period, period};
        if (exists_) timer_settime(timer_, 0, &schedule, nullptr);
    }

    ~ThreadTimer() {
        if (exists_) timer_delete(timer_);
    }

private:
    timer_t timer_{};
    bool exists_;
};

}  // namespace

CpuAlarm::CpuAlarm(void (*ring)(void*), void* argument) : ring_(ring), argument_(argument), outer_(innermost_alarm) {
    innermost_alarm = this;
    thread_local const ThreadTimer timer(on_signal);
}

CpuAlarm::~CpuAlarm() {
    innermost_alarm = outer_;
}

void CpuAlarm::on_signal(int /*number*/) {
    if (const CpuAlarm* alarm = innermost_alarm) alarm->ring_(alarm->argument_);
}

}  // namespace chamfer
