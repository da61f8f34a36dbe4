# The compact form of a table: who wins, but not how soon.
#
# The entries are cut into spans, and each span is spelled in one-byte tokens. A token stands for
# one of the table's own 256 phrases. Placings that overlap, and those that a capture settles, are
# never read, so they take whichever value makes the spelling shortest.
#
# A table is a Header, a checksum for each group of spans, the start of each span and the end of the
# last in 32 bits, and then the tokens. A group is checked when a search first reads it.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from tenfold._core.random cimport mix_bits

cdef enum:
    SPAN = 4096
    GROUP = 64
    PHRASES = 256
    LAST_SPELLED = 63  # the rest of a longer phrase repeats this entry

cdef struct Phrases:
    uint16_t lengths[PHRASES]
    uint64_t wins[PHRASES]  # a bit for each entry
    uint64_t losses[PHRASES]

cdef struct Header:
    uint64_t checksum  # of the rest of the header
    uint32_t token_count
    uint32_t order  # whether the other side's men come first (1), and whether its kings do (2)
    Phrases phrases

cdef struct Compact:
    const Header *header
    const uint64_t *checksums
    const uint32_t *starts
    const uint8_t *tokens
    uint8_t *checked
    size_t spans
    size_t strides[4]  # of the mover's men and kings, then the other side's
    uint64_t identity  # begins every checksum, so that no table can pass for another
    bint damaged


cdef inline uint64_t checksum_of(const void *start, size_t size, uint64_t total) noexcept nogil:
    cdef uint64_t word
    cdef size_t at = 0
    while at < size:
        word = 0
        memcpy(&word, <const uint8_t *>start + at, min(size - at, sizeof(word)))
        total = mix_bits(total + 0x9E3779B97F4A7C15ULL ^ word)
        at += sizeof(word)
    return total


cdef inline uint64_t header_checksum(const Compact *table) noexcept nogil:
    return checksum_of(&table.header.token_count, sizeof(Header) - sizeof(uint64_t), table.identity)


cdef inline size_t group_end(const Compact *table, size_t group) noexcept nogil:
    return min((group + 1) * GROUP, table.spans)


cdef inline uint64_t group_checksum(const Compact *table, size_t group) noexcept nogil:
    cdef const uint32_t *starts = table.starts + group * GROUP
    cdef size_t spans = group_end(table, group) - group * GROUP
    cdef uint64_t total = table.header.checksum + group
    total = checksum_of(starts, (spans + 1) * sizeof(uint32_t), total)
    return checksum_of(table.tokens + starts[0], starts[spans] - starts[0], total)


cdef inline bint check_group(Compact *table, size_t group) noexcept nogil:
    """Whatever its checksum says, a group is read only if each span ends within its own tokens."""
    cdef size_t span, at, length
    for span in range(group * GROUP, group_end(table, group)):
        length = 0
        if table.starts[span + 1] <= table.header.token_count:
            for at in range(table.starts[span], table.starts[span + 1]):
                length += table.header.phrases.lengths[table.tokens[at]]
        if length < SPAN:
            return False
    table.checked[group] = group_checksum(table, group) == table.checksums[group]
    return table.checked[group]


cdef inline bint is_readable(Compact *table, size_t index) noexcept nogil:
    cdef size_t group = index // (SPAN * GROUP)
    if table.checked[group]:
        return True
    if not table.damaged and check_group(table, group):
        return True
    table.damaged = True
    return False


cdef inline int outcome_at(const Compact *table, size_t index) noexcept nogil:
    """Return 1 for a win, 0 for a draw and -1 for a loss."""
    cdef const Phrases *phrases = &table.header.phrases
    cdef const uint8_t *token = table.tokens + table.starts[index // SPAN]
    cdef int offset = index % SPAN
    while offset >= phrases.lengths[token[0]]:
        offset -= phrases.lengths[token[0]]
        token += 1
    offset = min(offset, <int>LAST_SPELLED)
    cdef int wins = phrases.wins[token[0]] >> offset & 1
    return wins - <int>(phrases.losses[token[0]] >> offset & 1)
