# Spelling a full table in the compact form that compact.pxd describes.

cimport cython
from libc.stdint cimport UINT64_MAX, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from tenfold._core.bits cimport lowest_bit
from tenfold._core.checkers.board cimport Board, bit, spread, turned
from tenfold._core.checkers.compact cimport (
    LAST_SPELLED, PHRASES, SPAN, Compact, Header, Phrases, group_checksum, header_checksum
)
from tenfold._core.checkers.movegen cimport find_jumps

# From endgames.pxi: BINOMIAL, DRAWN, LOST_SOMETIME, MAX_TABLE_PIECES, NO_ENTRY, ORDERS,
#     WON_SOMETIME, Endgames, compact_bytes, fill_strides, groups_of, lay_out, placings_of, spans_of
# From kernel.pyx: Pages
# From retrograde.pxi: best_capture, equal_bytes, next_placing

cdef enum:
    WORDS = SPAN // 64 + 2  # the spare ones let a phrase begin at a span's last entry

# A span, with a bit for each entry.
cdef struct Planes:
    uint64_t wins[WORDS]
    uint64_t losses[WORDS]
    uint64_t needed[WORDS]

PACKING = {"span": SPAN, "phrases": PHRASES, "last_spelled": LAST_SPELLED, "orders": ORDERS}


cdef inline uint64_t word_at(const uint64_t *plane, int at) noexcept nogil:
    return plane[at >> 6] >> (at & 63) | plane[(at >> 6) + 1] << 1 << (63 - (at & 63))


cdef inline int run_end(const Planes *span, int at, uint64_t wins, uint64_t losses) noexcept nogil:
    """The first needed entry from `at` on that differs from a run's; its planes are 0 or all 1s."""
    cdef uint64_t differs
    while at < SPAN:
        differs = (word_at(span.wins, at) ^ wins) | (word_at(span.losses, at) ^ losses)
        differs &= word_at(span.needed, at)
        if differs:
            return at + lowest_bit(differs)
        at += 64
    return 2 * SPAN


cdef int longest_phrase(
    const Phrases *phrases, const uint64_t *masks, const Planes *span, int at
) noexcept nogil:
    """The phrases are sorted from the longest down. Return PHRASES if none fits."""
    cdef uint64_t wins = word_at(span.wins, at), losses = word_at(span.losses, at)
    cdef uint64_t needed = word_at(span.needed, at), differs, won, lost
    cdef int token, tail
    cdef int[4] ends = [0, 0, 0, 0]
    for token in range(PHRASES):
        differs = (wins ^ phrases.wins[token]) | (losses ^ phrases.losses[token])
        if differs & needed & masks[token]:
            continue
        if phrases.lengths[token] <= 64:
            return token
        won, lost = phrases.wins[token] >> LAST_SPELLED, phrases.losses[token] >> LAST_SPELLED
        tail = won + 2 * lost
        if not ends[tail]:
            ends[tail] = run_end(span, at + 64, -won, -lost)
        if at + phrases.lengths[token] <= ends[tail]:
            return token
    return PHRASES


cdef void fill_phrases(Phrases *phrases, listed) except *:
    cdef int token
    for token in range(PHRASES):
        phrases.lengths[token], phrases.wins[token], phrases.losses[token] = listed[token]


def spell(const uint8_t[::1] planes, listed):
    """Return the tokens of some spans, and in 16 bits how many each span has.

    `listed` has the length, the wins and the losses of each phrase.
    """
    cdef const Planes *spans = <const Planes *>&planes[0]
    cdef size_t count = planes.shape[0] // sizeof(Planes), span, filled = 0
    cdef Pages spelled = Pages(count * SPAN), counted = Pages(count * sizeof(uint16_t))
    cdef Phrases phrases
    cdef uint64_t masks[PHRASES]
    cdef int token, length, at
    fill_phrases(&phrases, listed)
    for token in range(PHRASES):
        length = phrases.lengths[token]
        masks[token] = bit(length) - 1 if length < 64 else UINT64_MAX
    with nogil:
        for span in range(count):
            at = 0
            while at < SPAN:
                token = longest_phrase(&phrases, masks, &spans[span], at)
                if token == PHRASES or phrases.lengths[token] == 0:
                    raise ValueError("the phrases cannot spell the table")
                spelled.start[filled] = token
                filled += 1
                (<uint16_t *>counted.start)[span] += 1
                at += phrases.lengths[token]
    return spelled.start[:filled], bytes(counted)


cdef inline Board with_pieces(Board board, uint64_t pieces, int kind) noexcept nogil:
    board.own |= pieces & -<uint64_t>(kind < 2)
    board.other |= pieces & -<uint64_t>(kind >= 2)
    board.kings |= pieces & -<uint64_t>(kind & 1)
    return board


@cython.final
cdef class Packer:
    """Reads one table of `sources`. For the booklet's rules they must hold the smaller ones too."""

    cdef Endgames sources
    cdef tuple material
    cdef bint booklet
    cdef const uint8_t *entries
    cdef Pages memory
    cdef uint64_t *placings[4]  # of each kind of piece by rank, as the mover sees them
    cdef size_t counts[4]
    cdef size_t strides[4]  # in the full table
    cdef readonly size_t spans

    def __init__(self, material, Endgames sources not None, bint booklet):
        cdef size_t most = BINOMIAL[MAX_TABLE_PIECES - 1][32], rank
        cdef uint64_t chosen
        cdef int kind
        self.sources, self.material, self.booklet = sources, tuple(material), booklet
        self.entries, self.spans = sources.table(material).entries, spans_of(self.material)
        if self.entries == NULL:
            raise ValueError("the table is not among the sources")
        self.memory = Pages(4 * most * sizeof(uint64_t))
        fill_strides(self.strides, self.material, 0)
        for kind in range(4):
            self.counts[kind] = placings_of(self.material, kind)
            self.placings[kind] = <uint64_t *>self.memory.start + kind * most
            chosen = bit(material[kind]) - 1
            for rank in range(self.counts[kind]):
                self.placings[kind][rank] = turned(spread(chosen)) if kind & 2 else spread(chosen)
                chosen = next_placing(chosen)

    def planes(self, spans, int order):
        """Return the Planes of some spans, with the pieces in the given order."""
        cdef Pages memory = Pages(len(spans) * sizeof(Planes))
        cdef size_t strides[4]
        cdef size_t nth, span
        cdef int kind, fastest = 0
        fill_strides(strides, self.material, order)
        for kind in range(4):
            if strides[kind] == 1 and self.counts[kind] > 1:
                fastest = kind
        for nth, span in enumerate(spans):
            with nogil:
                self.read_span(<Planes *>memory.start + nth, span, strides, fastest)
        return memory

    cdef void read_span(
        self, Planes *planes, size_t span, const size_t *strides, int fastest
    ) noexcept nogil:
        """It goes row by row: in a row, only the pieces of the kind `fastest` move."""
        cdef size_t total = self.counts[0] * self.counts[1] * self.counts[2] * self.counts[3]
        cdef size_t first = span * SPAN, index = first, end = min(first + SPAN, total)
        cdef size_t rank, start, count
        cdef uint64_t pieces[4]
        cdef uint8_t outcomes[SPAN]
        cdef int kind, word
        memset(outcomes, NO_ENTRY, SPAN)
        while index < end:
            start = 0
            for kind in range(4):
                rank = index // strides[kind] % self.counts[kind]
                pieces[kind] = 0 if kind == fastest else self.placings[kind][rank]
                start += rank * self.strides[kind]
            rank = index % self.counts[fastest]
            count = min(self.counts[fastest] - rank, end - index)
            self.read_row(outcomes + index - first, count, start, pieces, fastest, rank)
            index += count
        for word in range(SPAN // 64):
            planes.wins[word] = equal_bytes(outcomes + 64 * word, WON_SOMETIME)
            planes.losses[word] = equal_bytes(outcomes + 64 * word, LOST_SOMETIME)
            planes.needed[word] = ~equal_bytes(outcomes + 64 * word, NO_ENTRY)

    cdef inline void read_row(
        self, uint8_t *outcomes, size_t count, size_t start, const uint64_t *pieces, int kind,
        size_t rank,
    ) noexcept nogil:
        """Leave NO_ENTRY for what is never read."""
        cdef const uint8_t *entries = self.entries + start
        cdef const uint64_t *placings = self.placings[kind] + rank
        cdef Board rest = Board(
            pieces[0] | pieces[1], pieces[2] | pieces[3], pieces[1] | pieces[3], 0, 0
        )
        cdef Board board
        cdef size_t at, step = self.strides[kind]
        cdef uint8_t entry
        for at in range(count):
            entry = entries[at * step]
            outcomes[at] = (entry != NO_ENTRY) * (DRAWN + (entry > DRAWN) - (entry < DRAWN))
        if not self.booklet:
            for at in range(count):
                board = with_pieces(rest, placings[at], kind)
                outcomes[at] &= -(find_jumps(&board) == 0)
            return
        for at in range(count):
            board = with_pieces(rest, placings[at], kind)
            if outcomes[at] == WON_SOMETIME and find_jumps(&board):
                if best_capture(&self.sources.tables, &board, find_jumps(&board)) > DRAWN:
                    outcomes[at] = NO_ENTRY

    def sealed(self, int order, listed, const uint8_t[::1] starts, const uint8_t[::1] tokens):
        """Return the compact table, from the 32-bit starts of its spans and all their tokens."""
        cdef Pages content = Pages(compact_bytes(self.spans, tokens.shape[0]))
        cdef Header *header = <Header *>content.start
        cdef Compact table
        cdef size_t group
        if <size_t>starts.shape[0] != (self.spans + 1) * sizeof(uint32_t):
            raise ValueError("the spans do not fill the table")
        header.token_count, header.order = tokens.shape[0], order
        fill_phrases(&header.phrases, listed)
        lay_out(&table, content.start, self.material, self.booklet)
        memcpy(<void *>table.starts, &starts[0], starts.shape[0])
        memcpy(<void *>table.tokens, &tokens[0], tokens.shape[0])
        header.checksum = header_checksum(&table)
        for group in range(groups_of(self.spans)):
            (<uint64_t *>table.checksums)[group] = group_checksum(&table, group)
        return content
