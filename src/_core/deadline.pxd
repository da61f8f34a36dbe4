cdef extern from * nogil:
    """
    #ifdef _WIN32
    /* Not windows.h, whose macros take names that the kernels use. */
    __declspec(dllimport) int QueryPerformanceCounter(long long *);
    __declspec(dllimport) int QueryPerformanceFrequency(long long *);

    static inline double monotonic_seconds(void) {
        long long ticks, ticks_a_second;
        QueryPerformanceCounter(&ticks);
        QueryPerformanceFrequency(&ticks_a_second);
        return (double)ticks / ticks_a_second;
    }
    #else
    #include <time.h>

    static inline double monotonic_seconds(void) {
        struct timespec time;
        clock_gettime(CLOCK_MONOTONIC, &time);
        return time.tv_sec + 1e-9 * time.tv_nsec;
    }
    #endif
    """
    double now "monotonic_seconds"()


cdef class Deadline:
    cdef double started_at
    cdef double ends_at
    cdef double next_signal_check
    cdef unsigned long main_thread
    cdef bint stopped
    cdef Deadline scope
    cdef object interruption

    # About 30 ns: call it every thousand nodes or so, from any thread.
    cdef bint expired(self) noexcept nogil
    cdef void run_signal_handlers(self) noexcept with gil
