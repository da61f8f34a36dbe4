# Memory for hash tables and other large arrays, straight from the system: zeroed, aligned to a
# page, paid for only when touched, and on huge pages where there are any (fewer TLB misses).

cdef extern from * nogil:
    """
    #ifdef _WIN32
    /* Not windows.h, whose macros take names that the kernels use. */
    __declspec(dllimport) void *VirtualAlloc(void *, size_t, unsigned long, unsigned long);
    __declspec(dllimport) int VirtualFree(void *, size_t, unsigned long);
    enum { PAGES_RESERVE_AND_COMMIT = 0x3000, PAGES_READ_WRITE = 4, PAGES_RELEASE = 0x8000 };

    static inline void *allocate_pages(size_t size) {
        return VirtualAlloc(NULL, size, PAGES_RESERVE_AND_COMMIT, PAGES_READ_WRITE);
    }
    static inline void release_pages(void *pages, size_t size) {
        if (pages) VirtualFree(pages, 0, PAGES_RELEASE);
    }
    #else
    #include <sys/mman.h>

    static inline void *allocate_pages(size_t size) {
        void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        if (pages == MAP_FAILED) return NULL;
    #ifdef MADV_HUGEPAGE
        madvise(pages, size, MADV_HUGEPAGE);
    #endif
        return pages;
    }
    static inline void release_pages(void *pages, size_t size) {
        if (pages) munmap(pages, size);
    }
    #endif
    """
    void *allocate_pages(size_t size)  # NULL when the system refuses
    void release_pages(void *pages, size_t size)  # which may be NULL
