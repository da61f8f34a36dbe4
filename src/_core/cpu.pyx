"""What this processor can run."""

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(_WIN32)
    /* __builtin_cpu_supports needs a library that the Windows build does without. */
    #include <cpuid.h>
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };

    static int supports(unsigned extended, unsigned saved_by_the_system) {
        const unsigned basic = bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT;
        unsigned a, b, c, d;
        if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return 0;
        if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & extended) != extended) return 0;
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        return (a & saved_by_the_system) == saved_by_the_system;
    }
    #define has_avx2() supports(bit_AVX2 | bit_BMI | bit_BMI2, SAVES_YMM)
    #define has_avx512() (has_avx2() \\
        && supports(bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL, SAVES_ZMM))
    #elif defined(__x86_64__)
    #define has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") \\
        && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") \\
        && __builtin_cpu_supports("popcnt"))
    #define has_avx512() (has_avx2() && __builtin_cpu_supports("avx512f") \\
        && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") \\
        && __builtin_cpu_supports("avx512vl"))
    #else
    #define has_avx2() 0
    #define has_avx512() 0
    #endif
    #if defined(__aarch64__)
    #define has_neon() 1
    #else
    #define has_neon() 0
    #endif
    #if defined(__clang__)
    #define COMPILER "Clang " __clang_version__
    #else
    #define COMPILER "GCC " __VERSION__
    #endif
    """
    const char *COMPILER
    bint has_avx2()
    bint has_avx512()
    bint has_neon()


def compiler():
    """Return the name and version of the compiler that built the kernels."""
    return " ".join(COMPILER.decode().split()[:2])


def vector_paths():
    """Return the vector paths that run here, fastest first."""
    found = {"avx512": has_avx512(), "avx2": has_avx2(), "neon": has_neon(), "portable": True}
    return [path for path, runs in found.items() if runs]
