# Looking positions up in the endgame tables.
#
# A table holds one balance of material, with a byte for each placing of the mover's men, the other
# side's men, the mover's kings and the other side's kings, in that order. Each of the four is
# ranked alone, on the squares as its owner sees them. Placings that overlap waste a quarter of the
# bytes, and in return a move changes only one of the four ranks.
#
# After the entries comes a checksum for each page. A page is checked when a search first reads it,
# so that opening gigabytes of tables takes no time.
#
# A balance may also, or instead, have a compact table (compact.pxd).

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from tenfold._core.bits cimport count_bits, pop_lowest_bit
from tenfold._core.checkers.board cimport LAST_BIT, Board, square_of
from tenfold._core.checkers.compact cimport (
    GROUP, SPAN, Compact, Header, header_checksum, is_readable, outcome_at
)
from tenfold._core.checkers.movegen cimport (
    FIRST_CAPTURE, Moves, find_jumps, generate, list_captures, nth_move, play_move
)
from tenfold._core.random cimport mix_bits

from math import comb, prod

# From kernel.pyx: board_from, table_score
# From state.pxi: name_of

cdef enum:
    # An entry is lower the better it is for the mover: wins in 1, 3, ... plies count up from 1,
    # and losses in 0, 2, ... count down from LOST.
    NO_ENTRY = 0
    WON_SOMETIME = 127  # all that a compact table knows; no full one holds these two
    DRAWN = 128
    LOST_SOMETIME = 129
    LOST = 255
    MAX_TABLE_PIECES = 6
    MEN_SQUARES = 28
    PAGE = 4096
    ORDERS = 4

cdef struct Table:
    const uint8_t *entries
    const uint64_t *checksums
    uint8_t *checked
    bint damaged
    Compact compact

cdef struct Tables:
    Table by_material[MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES]
    int pieces
    int compact_pieces
    bint booklet  # the rules of the compact tables

cdef uint32_t BINOMIAL[MAX_TABLE_PIECES][33]
cdef uint32_t RANK_TERMS[2][MAX_TABLE_PIECES][LAST_BIT + 1]  # by side, nth piece and bit


cdef void fill_rank_terms() noexcept:
    cdef int pieces, squares, index
    for pieces in range(MAX_TABLE_PIECES):
        for squares in range(33):
            BINOMIAL[pieces][squares] = comb(squares, pieces)
        for index in range(LAST_BIT + 1):
            RANK_TERMS[0][pieces][index] = BINOMIAL[pieces][square_of(index)]
            RANK_TERMS[1][pieces][index] = BINOMIAL[pieces][square_of(LAST_BIT - index)]


fill_rank_terms()


cdef inline size_t rank_of(uint64_t pieces, int side) noexcept nogil:
    """The place of a set of squares among all those of its size, in colexicographic order."""
    cdef size_t rank = 0
    cdef int nth = count_bits(pieces) if side else 1
    while pieces:
        rank += RANK_TERMS[side][nth][pop_lowest_bit(&pieces)]
        nth += 1 - 2 * side
    return rank


cdef inline Table *table_of(Tables *tables, const Board *board) noexcept nogil:
    return &tables.by_material[count_bits(board.own & ~board.kings)][
        count_bits(board.own & board.kings)
    ][count_bits(board.other & ~board.kings)][count_bits(board.other & board.kings)]


cdef inline size_t index_of(const Board *board) noexcept nogil:
    cdef uint64_t own_kings = board.own & board.kings, other_kings = board.other & board.kings
    cdef uint64_t other_men = board.other ^ other_kings
    cdef size_t index = rank_of(board.own ^ own_kings, board.side)
    index *= BINOMIAL[count_bits(other_men)][MEN_SQUARES]
    index += rank_of(other_men, board.side ^ 1)
    index = index * BINOMIAL[count_bits(own_kings)][32] + rank_of(own_kings, board.side)
    return index * BINOMIAL[count_bits(other_kings)][32] + rank_of(other_kings, board.side ^ 1)


cdef inline int plies_of(int entry) noexcept nogil:
    return 2 * entry - 1 if entry < DRAWN else 2 * (LOST - entry)


cdef inline uint8_t one_ply_before(uint8_t entry) noexcept nogil:
    """The entry of a position whose best move leads to `entry`, or that has none."""
    return LOST - entry + (entry >= DRAWN)


cdef uint64_t page_checksum(const uint8_t *entries, size_t page) noexcept nogil:
    cdef const uint64_t *words = <const uint64_t *>(entries + page * PAGE)
    cdef uint64_t lanes[4]
    cdef int at, lane
    for lane in range(4):
        lanes[lane] = page + 1
    for at in range(0, PAGE // 8, 4):
        for lane in range(4):
            lanes[lane] = (lanes[lane] ^ lanes[lane] >> 32) * 0x9E3779B97F4A7C15ULL
            lanes[lane] += words[at + lane]
    return mix_bits(lanes[0] + mix_bits(lanes[1] + mix_bits(lanes[2] + mix_bits(lanes[3]))))


cdef int probe(Tables *tables, const Board *board) noexcept nogil:
    """Return NO_ENTRY where no sound table holds the position."""
    if board.own == 0:
        return LOST
    if board.other == 0 or count_bits(board.own | board.other) > tables.pieces:
        return NO_ENTRY
    cdef Table *table = table_of(tables, board)
    if table.entries == NULL:
        return NO_ENTRY
    cdef size_t index = index_of(board), page = index // PAGE
    if not table.checked[page]:
        if page_checksum(table.entries, page) != table.checksums[page]:
            table.damaged = True
            return NO_ENTRY
        table.checked[page] = True
    return table.entries[index]


cdef inline size_t compact_index(const Compact *table, const Board *board) noexcept nogil:
    return (
        table.strides[0] * rank_of(board.own & ~board.kings, board.side)
        + table.strides[1] * rank_of(board.own & board.kings, board.side)
        + table.strides[2] * rank_of(board.other & ~board.kings, board.side ^ 1)
        + table.strides[3] * rank_of(board.other & board.kings, board.side ^ 1)
    )


cdef int outcome_by_capture(Tables *tables, const Board *board, uint64_t jumps) noexcept nogil:
    cdef Moves moves
    cdef Board after
    cdef int index, reply, best = LOST_SOMETIME
    list_captures(board, jumps, &moves)
    for index in range(moves.capture_count):
        play_move(board, &moves, FIRST_CAPTURE + index, &after)
        reply = probe_compact(tables, &after)
        if reply == NO_ENTRY:
            reply = probe(tables, &after)
        if reply > DRAWN:
            return WON_SOMETIME
        if reply == NO_ENTRY or reply == DRAWN:
            best = min(best, reply)
    return best


cdef int probe_compact(Tables *tables, const Board *board) noexcept nogil:
    """Return WON_SOMETIME, DRAWN, LOST_SOMETIME or NO_ENTRY."""
    if not (board.own and board.other):
        return NO_ENTRY
    if count_bits(board.own | board.other) > tables.compact_pieces:
        return NO_ENTRY
    cdef Compact *table = &table_of(tables, board).compact
    if table.header == NULL:
        return NO_ENTRY
    cdef uint64_t jumps = find_jumps(board)
    cdef int entry
    if jumps:
        entry = outcome_by_capture(tables, board, jumps)
        if not tables.booklet or entry == WON_SOMETIME or entry == NO_ENTRY:
            return entry
    cdef size_t index = compact_index(table, board)
    return DRAWN - outcome_at(table, index) if is_readable(table, index) else NO_ENTRY


cdef inline int look_up(Tables *tables, const Board *board) noexcept nogil:
    """Return all that any table knows."""
    cdef int entry = probe(tables, board)
    return probe_compact(tables, board) if entry == NO_ENTRY else entry


cdef size_t placings_of(tuple material, int kind):
    return comb(32 if kind & 1 else MEN_SQUARES, material[kind])


cdef void fill_strides(size_t *strides, tuple material, int order) except *:
    cdef size_t stride = 1
    for kind in (3 - (order & 2), 1 + (order & 2), 2 - 2 * (order & 1), 2 * (order & 1)):
        strides[kind] = stride
        stride *= placings_of(material, kind)


cdef size_t spans_of(tuple material):
    return (prod([placings_of(material, kind) for kind in range(4)]) + SPAN - 1) // SPAN


cdef inline size_t groups_of(size_t spans) noexcept:
    return (spans + GROUP - 1) // GROUP


cdef uint64_t compact_bytes(size_t spans, uint64_t tokens) noexcept:
    cdef uint64_t size = sizeof(Header) + groups_of(spans) * sizeof(uint64_t)
    return (size + (spans + 1) * sizeof(uint32_t) + tokens + 7) // 8 * 8


cdef void lay_out(Compact *table, const uint8_t *content, tuple material, bint booklet) except *:
    table.header, table.spans = <const Header *>content, spans_of(material)
    table.checksums = <const uint64_t *>(table.header + 1)
    table.starts = <const uint32_t *>(table.checksums + groups_of(table.spans))
    table.tokens = <const uint8_t *>(table.starts + table.spans + 1)
    table.identity = int.from_bytes(bytes((*material, booklet)), "little")
    table.damaged = False
    fill_strides(table.strides, material, table.header.order % ORDERS)


cdef size_t pages_of(tuple material):
    men, kings, other_men, other_kings = material
    entries = comb(MEN_SQUARES, men) * comb(MEN_SQUARES, other_men)
    return (entries * comb(32, kings) * comb(32, other_kings) + PAGE - 1) // PAGE


def table_bytes(material):
    return pages_of(tuple(material)) * (PAGE + sizeof(uint64_t))


@cython.final
cdef class Endgames:
    """The tables of one rule set. It keeps their memory alive."""

    cdef Tables tables
    cdef dict held
    cdef dict held_compact

    def __cinit__(self):
        self.held, self.held_compact = {}, {}

    cdef Table *table(self, material):
        return &self.tables.by_material[material[0]][material[1]][material[2]][material[3]]

    def attach(self, material, const uint8_t[::1] content):
        """Add a table. No search may be using this object yet."""
        cdef Table *table = self.table(material)
        cdef size_t pages = pages_of(tuple(material))
        if content.shape[0] != table_bytes(material):
            raise ValueError("the table has the wrong size")
        checked = bytearray(pages)
        self.held[material] = (content, checked)
        table.entries = &content[0]
        table.checksums = <const uint64_t *>(table.entries + pages * PAGE)
        table.checked = checked
        self.tables.pieces = max(self.tables.pieces, sum(material))

    def attach_compact(self, material, const uint8_t[::1] content, bint booklet):
        """Add the compact table that `content` begins with. Return its size, or 0 if damaged."""
        cdef Compact table
        if <size_t>content.shape[0] < sizeof(Header) or <size_t>&content[0] % sizeof(uint64_t):
            return 0
        lay_out(&table, &content[0], tuple(material), booklet)
        size = compact_bytes(table.spans, table.header.token_count)
        if size > <size_t>content.shape[0] or header_checksum(&table) != table.header.checksum:
            return 0
        checked = bytearray(groups_of(table.spans))
        self.held_compact[material] = (content, checked)
        table.checked = checked
        self.table(material).compact = table
        self.tables.pieces = max(self.tables.pieces, sum(material))
        self.tables.compact_pieces = max(self.tables.compact_pieces, sum(material))
        self.tables.booklet = booklet
        return size

    def check_compact(self):
        """Read every compact table to its end, so that `damaged_compact` is complete."""
        cdef Compact *table
        cdef size_t group
        for material in self.held_compact:
            table = &self.table(material).compact
            for group in range(groups_of(table.spans)):
                is_readable(table, group * GROUP * SPAN)

    @property
    def damaged_compact(self):
        return [material for material in self.held_compact if self.table(material).compact.damaged]

    @property
    def damaged(self):
        return [material for material in self.held if self.table(material).damaged]

    def probe(self, state):
        """Return the mover's score, or None."""
        cdef Board board = board_from(state)
        cdef int entry = look_up(&self.tables, &board)
        return None if entry == NO_ENTRY else table_score(entry, 0)

    def best_line(self, state, bint booklet):
        """Return the moves of a won or lost position to the end, as far as full tables go."""
        cdef Board board = board_from(state), after
        cdef Moves moves
        cdef int index, move = 0, entry = probe(&self.tables, &board), reply = NO_ENTRY
        line = []
        while entry not in (NO_ENTRY, DRAWN, LOST):
            for index in range(generate(&board, booklet, &moves)):
                move = nth_move(&moves, index)
                play_move(&board, &moves, move, &after)
                reply = probe(&self.tables, &after)
                if reply != NO_ENTRY and one_ply_before(reply) == entry:
                    break
            else:
                break
            line.append(name_of(&board, &moves, move))
            board, entry = after, reply
        return line
