# Building a table and its mirror (the same pieces with the other side to move).
#
# Men never go back, so the placings of the men are solved from the most advanced to the least. Each
# is a block that holds every placing of the kings and, being small, stays in the cache. Within a
# block, a capture or a man's move is an exit whose value is already known, and the kings' moves
# are solved backwards in order of distance, with a count of each position's unrefuted moves.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from tenfold._core.bits cimport count_bits, lowest_bit, pop_lowest_bit
from tenfold._core.checkers.board cimport (
    KING_ROWS, SQUARES, Board, bit, play, spread, square_of, turned, vacant
)
from tenfold._core.checkers.movegen cimport (
    Moves, find_jumps, is_deadlock, list_captures, step_ends, steps_of
)
from tenfold._core.deadline cimport Deadline

# From endgames.pxi: BINOMIAL, DRAWN, LOST, LOST_SOMETIME, MEN_SQUARES, NO_ENTRY, PAGE,
#     WON_SOMETIME, Endgames, Tables, index_of, one_ply_before, page_checksum, pages_of, rank_of,
#     table_bytes, table_of
# From kernel.pyx: Pages

cdef extern from "scan.h" nogil:
    uint64_t equal_bytes(const uint8_t *bytes, uint8_t value)

cdef enum:
    SCAN = 64
    CLOSED = 255  # as a count of moves: too high to run out, and the kings have no say here
    POLL_ENTRIES = 1 << 16

# Every placing of one side's men or kings, by rank.
cdef struct Placings:
    size_t count
    uint64_t *own_view
    uint64_t *other_view

# One side, and its part of the block in hand. Its work arrays are laid out like the other side's
# table, [their kings][our kings], so our moves stay in a row and exits are copied straight in.
cdef struct Army:
    Placings men
    Placings kings
    uint32_t *first_neighbour  # for each placing of the kings, into `neighbours`
    uint32_t *neighbours  # the placings one king's step away
    uint8_t *table
    const uint8_t *table_after_crowning
    size_t men_rank
    uint8_t *entries
    uint8_t *exits  # the best that an exit leads to, and later what that is worth to us
    uint8_t *moves_left
    uint8_t occurs[256]  # whether an entry may have this value

cdef struct Block:
    Army armies[2]
    size_t size
    Tables *smaller
    bint booklet
    void *deadline


cdef inline bint gives_up(const Block *block) noexcept nogil:
    return block.size >= POLL_ENTRIES and (<Deadline>block.deadline).expired()


cdef inline size_t block_start(
    const Army *mover, size_t rank, size_t other_rank, const Army *other
) noexcept nogil:
    return (rank * other.men.count + other_rank) * mover.kings.count * other.kings.count


cdef void exit_by_crowning(
    Army *mover, const Army *other, uint64_t men, uint64_t king
) noexcept nogil:
    cdef uint64_t kings = mover.kings.own_view[0]
    cdef size_t width = BINOMIAL[count_bits(kings) + 1][32], row, column, at
    cdef size_t rank = other.men_rank * BINOMIAL[count_bits(men)][MEN_SQUARES] + rank_of(men, 0)
    cdef const uint8_t *after = mover.table_after_crowning + rank * other.kings.count * width
    cdef const uint8_t *crowned
    for column in range(mover.kings.count):
        kings = mover.kings.own_view[column]
        if not kings & king:
            crowned = after + rank_of(kings | king, 0)
            for row in range(other.kings.count):
                at = row * mover.kings.count + column
                mover.exits[at] = max(mover.exits[at], crowned[row * width])


cdef void exit_by_men(Army *mover, const Army *other, size_t size) noexcept nogil:
    """A king in the man's way needs no test: that placing has no entry."""
    cdef uint64_t men = mover.men.own_view[mover.men_rank], moved
    cdef uint64_t steps = steps_of(men, 0, SQUARES ^ men ^ other.men.other_view[other.men_rank])
    cdef const uint8_t *after
    cdef uint8_t *exits = mover.exits
    cdef size_t at
    memset(exits, NO_ENTRY, size)
    while steps:
        moved = men ^ step_ends(pop_lowest_bit(&steps))
        if moved & ~men & KING_ROWS:
            exit_by_crowning(mover, other, moved & men, moved & ~men)
        else:
            after = other.table + block_start(other, other.men_rank, rank_of(moved, 0), mover)
            for at in range(size):
                exits[at] = max(exits[at], after[at])


cdef inline uint8_t best_capture(
    Tables *smaller, const Board *board, uint64_t jumps
) noexcept nogil:
    cdef Moves moves
    cdef Board after
    cdef uint8_t best = NO_ENTRY
    cdef int index
    if not board.other & (board.other - 1):
        return LOST
    list_captures(board, jumps, &moves)
    for index in range(moves.capture_count):
        play(board, moves.captures[index].ends, moves.captures[index].captured, &after)
        if after.own == 0:
            return LOST
        after.side = 1  # as it is already, but now the compiler knows
        best = max(best, table_of(smaller, &after).entries[index_of(&after)])
    return best


cdef void open_row(Block *block, Army *mover, const Army *other, size_t row) noexcept nogil:
    """Give each position its exits' value, and count its kings' moves."""
    cdef size_t column, width = mover.kings.count
    cdef uint8_t *entries = mover.entries + row * width
    cdef uint8_t *exits = mover.exits + row * width
    cdef uint8_t *moves_left = mover.moves_left + row * width
    cdef const uint64_t *placings = mover.kings.own_view
    cdef uint64_t men = mover.men.own_view[mover.men_rank], kings, jumps
    cdef uint64_t other_kings = other.kings.other_view[row]
    cdef uint64_t other_men = other.men.other_view[other.men_rank]
    cdef Board board = Board(0, other_men | other_kings, 0, 0, 0)
    cdef uint8_t best, value
    cdef int moves
    cdef bint booklet = block.booklet
    memset(entries, NO_ENTRY, width)
    memset(moves_left, CLOSED, width)
    if other_kings & (men | other_men):
        return
    for column in range(width):
        kings = placings[column]
        if kings & (men | board.other):
            continue
        board.own, board.kings = men | kings, kings | other_kings
        moves = count_bits(steps_of(kings, kings, vacant(&board)))
        jumps = find_jumps(&board)
        best = exits[column]
        if jumps:
            if not booklet:
                best = moves = 0
            best = max(best, best_capture(block.smaller, &board, jumps))
        value = one_ply_before(best)
        if value == LOST and moves == 0 and is_deadlock(&board, booklet):
            value = DRAWN
        exits[column] = value
        mover.occurs[value] = True
        entries[column] = min(value, <uint8_t>(DRAWN if moves else LOST))
        moves_left[column] = moves if moves else CLOSED


cdef void settle_against_men(Army *mover, const Army *other) noexcept nogil:
    """Only `mover` has kings, so all the replies are exits, and final."""
    cdef size_t at
    cdef uint32_t link
    cdef uint8_t best
    for at in range(mover.kings.count):
        if mover.moves_left[at] != CLOSED:
            best = NO_ENTRY
            for link in range(mover.first_neighbour[at], mover.first_neighbour[at + 1]):
                best = max(best, other.entries[mover.neighbours[link]])
            mover.entries[at] = min(mover.exits[at], one_ply_before(best))


cdef inline void back_up(Army *mover, size_t row, size_t column, uint8_t value) noexcept nogil:
    """Tell each position that a king's move to this one is worth `value`."""
    cdef size_t start = row * mover.kings.count, at
    cdef uint8_t *entries = mover.entries + start
    cdef uint8_t *moves_left = mover.moves_left + start
    cdef const uint8_t *exits = mover.exits + start
    cdef const uint32_t *link = mover.neighbours + mover.first_neighbour[column]
    cdef const uint32_t *end = mover.neighbours + mover.first_neighbour[column + 1]
    cdef uint8_t left
    if value < DRAWN:
        while link != end:
            at = link[0]
            entries[at] = min(entries[at], <uint8_t>(value | <int8_t>moves_left[at] >> 7))
            link += 1
    else:
        while link != end:
            at = link[0]
            left = moves_left[at] - 1
            moves_left[at] = left
            entries[at] = entries[at] if left else min(exits[at], value)
            link += 1


cdef bint back_up_all(Block *block, Army *mover, const Army *other, uint8_t entry) noexcept nogil:
    cdef uint8_t value = one_ply_before(entry)
    cdef uint32_t width = other.kings.count, part, start, at
    cdef uint64_t found
    for part in range((block.size + SCAN - 1) // SCAN):
        start = part * SCAN
        found = equal_bytes(other.entries + start, entry)
        while found:
            at = start + pop_lowest_bit(&found)
            back_up(mover, at % width, at // width, value)
            mover.occurs[value] = True
        if start % POLL_ENTRIES == 0 and gives_up(block):
            return False
    return True


cdef bint solve_kings(Block *block) noexcept nogil:
    cdef int plies, side
    cdef uint8_t entry
    for plies in range(2 * (DRAWN - 2)):
        entry = (plies + 1) // 2 if plies & 1 else LOST - plies // 2
        for side in range(2):
            if block.armies[side].occurs[entry] and not back_up_all(
                block, &block.armies[side ^ 1], &block.armies[side], entry
            ):
                return False
    return True


cdef void store_block(const Army *mover, const Army *other) noexcept nogil:
    cdef uint8_t *stored = mover.table + block_start(mover, mover.men_rank, other.men_rank, other)
    cdef const uint8_t *entries = mover.entries
    cdef size_t rows = other.kings.count, columns = mover.kings.count, band, row, column
    for band in range((rows + SCAN - 1) // SCAN):
        for column in range(columns):
            for row in range(band * SCAN, min((band + 1) * SCAN, rows)):
                stored[column * rows + row] = entries[row * columns + column]


cdef bint solve_block(Block *block) noexcept nogil:
    """Return False if the deadline came first."""
    cdef Army *armies = block.armies
    cdef bint kings_meet = armies[0].kings.count > 1 and armies[1].kings.count > 1
    cdef int side
    cdef size_t row
    for side in range(2):
        if kings_meet:
            memset(armies[side].occurs, 0, sizeof(armies[side].occurs))
        exit_by_men(&armies[side], &armies[side ^ 1], block.size)
        for row in range(armies[side ^ 1].kings.count):
            open_row(block, &armies[side], &armies[side ^ 1], row)
            if gives_up(block):
                return False
    if not kings_meet:
        side = armies[1].kings.count > 1
        settle_against_men(&armies[side], &armies[side ^ 1])
    elif not solve_kings(block):
        return False
    for side in range(2):
        store_block(&armies[side], &armies[side ^ 1])
    return True


cdef inline uint64_t next_placing(uint64_t chosen) noexcept nogil:
    """Gosper's step to the next set of this size."""
    cdef uint64_t carried = chosen + (chosen & -chosen)
    return carried | (carried ^ chosen) >> (2 + lowest_bit(chosen)) if chosen else 0


cdef inline int advancement(uint64_t men) noexcept nogil:
    cdef int rows = 0
    while men:
        rows += square_of(pop_lowest_bit(&men)) // 4
    return rows


@cython.final
cdef class Retrograde:
    """Solve each level of advancement, from `levels - 1` down, in any number of shares at once.

    `sources` must hold every table that a capture or a crowning leads to.
    """

    cdef Block block
    cdef Endgames sources
    cdef list memory
    cdef size_t pages[2]
    cdef const uint8_t *advancements[2]
    cdef readonly int levels
    cdef readonly Pages content  # the table, and then its mirror unless they are the same

    def __init__(self, material, Endgames sources, bint booklet):
        men, kings, other_men, other_kings = material
        mirror = (other_men, other_kings, men, kings)
        offset = 0 if mirror == tuple(material) else table_bytes(material)
        self.sources, self.memory = sources, []
        self.content = Pages(offset + table_bytes(mirror))
        self.levels = 6 * (men + other_men) + 1
        self.muster(0, tuple(material), 0)
        self.muster(1, mirror, offset)
        self.block.size = self.block.armies[0].kings.count * self.block.armies[1].kings.count
        self.block.smaller, self.block.booklet = &sources.tables, booklet

    cdef void *allocate(self, size_t size) except NULL:
        cdef Pages pages = Pages(size)
        self.memory.append(pages)
        return pages.start

    cdef Placings placings(self, int pieces, int squares) except *:
        cdef Placings placings
        cdef uint64_t chosen = bit(pieces) - 1
        cdef size_t rank
        placings.count = BINOMIAL[pieces][squares]
        placings.own_view = <uint64_t *>self.allocate(2 * placings.count * sizeof(uint64_t))
        placings.other_view = placings.own_view + placings.count
        for rank in range(placings.count):
            placings.own_view[rank] = spread(chosen)
            placings.other_view[rank] = turned(spread(chosen))
            chosen = next_placing(chosen)
        return placings

    cdef link_kings(self, Army *army, int kings):
        cdef uint32_t links = 0
        cdef uint64_t placing, steps
        cdef size_t rank, count = army.kings.count
        army.first_neighbour = <uint32_t *>self.allocate(4 * (count + 1 + count * 4 * kings))
        army.neighbours = army.first_neighbour + count + 1
        for rank in range(count):
            placing = army.kings.own_view[rank]
            steps = steps_of(placing, placing, SQUARES ^ placing)
            while steps:
                army.neighbours[links] = rank_of(placing ^ step_ends(pop_lowest_bit(&steps)), 0)
                links += 1
            army.first_neighbour[rank + 1] = links

    cdef muster(self, int side, tuple material, size_t offset):
        cdef Army *army = &self.block.armies[side]
        cdef size_t rank
        men, kings, other_men, other_kings = material
        army.men, army.kings = self.placings(men, MEN_SQUARES), self.placings(kings, 32)
        army.table = self.content.start + offset
        self.pages[side] = pages_of(material)
        self.link_kings(army, kings)
        if men:
            crowned = (other_men, other_kings, men - 1, kings + 1)
            army.table_after_crowning = self.sources.table(crowned).entries
        cdef uint8_t *rows = <uint8_t *>self.allocate(army.men.count)
        for rank in range(army.men.count):
            rows[rank] = advancement(army.men.own_view[rank])
        self.advancements[side] = rows

    def solve(self, int level, int share, int shares, Deadline deadline):
        cdef Block block = self.block
        cdef size_t size = block.size + SCAN
        cdef Pages work = Pages(6 * size)
        cdef int side
        for side in range(2):
            block.armies[side].entries = work.start + 3 * side * size
            block.armies[side].exits = block.armies[side].entries + size
            block.armies[side].moves_left = block.armies[side].exits + size
        block.deadline = <void *>deadline
        with nogil:
            self.solve_share(&block, level, share, shares)

    cdef void solve_share(self, Block *block, int level, int share, int shares) noexcept nogil:
        cdef Army *first = &block.armies[0]
        cdef Army *second = &block.armies[1]
        cdef size_t rank, other_rank, turn = 0, unpolled = 0
        cdef int wanted
        for rank in range(first.men.count):
            wanted = level - self.advancements[0][rank]
            # A table that is its own mirror gets two blocks from each.
            for other_rank in range(rank if first.table == second.table else 0, second.men.count):
                if (
                    self.advancements[1][other_rank] != wanted
                    or first.men.own_view[rank] & second.men.other_view[other_rank]
                ):
                    continue
                turn += 1
                # Small blocks are dealt out in runs, so that threads write to different lines.
                if (turn * min(block.size, <size_t>PAGE) // PAGE) % shares != <size_t>share:
                    continue
                first.men_rank, second.men_rank = rank, other_rank
                if not solve_block(block):
                    return
                unpolled += block.size
                if unpolled >= POLL_ENTRIES:
                    unpolled = 0
                    if (<Deadline>block.deadline).expired():
                        return

    def seal(self):
        """Write the checksums, once every level is solved."""
        cdef uint8_t *table
        cdef uint64_t *checksums
        cdef size_t page
        cdef int side
        cdef bint overflowed = False
        with nogil:
            for side in range(2):
                table = self.block.armies[side].table
                checksums = <uint64_t *>(table + self.pages[side] * PAGE)
                for page in range(self.pages[side]):
                    checksums[page] = page_checksum(table, page)
                    overflowed |= memchr(table + page * PAGE, WON_SOMETIME, PAGE) != NULL
                    overflowed |= memchr(table + page * PAGE, LOST_SOMETIME, PAGE) != NULL
        if overflowed:
            raise OverflowError("an ending is too long for its byte")
