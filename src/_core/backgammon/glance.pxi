# An analysis at depth 0 or 1, from the letters of an XGID to its line of JSON. In Python, reading
# and writing would take three times as long as a search at depth 0.

from libc.math cimport rint
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset, strlen

from tenfold._core.backgammon.board cimport (
    BAR, HOME, OFF, PLACES, Board, is_over, made_points, same_board, unpack_board
)
from tenfold._core.backgammon.chances cimport OUTPUTS, Chances, for_other_side
from tenfold._core.deadline cimport Deadline, now

# From eval.pxi: Family, Filter, found_family
# From features.pxi: pips_to
# From notation.pxi: position_id, put_play, put_position_id, put_xgid_points
# From packing.pxi: read_board
# From rolls.pxi: read_roll
# From root.pxi: Candidate, Root, Search, choose_to_search, collect_parts, count_contenders,
#     list_candidates, order_of, rounded, search_part
# From search.pxi: Searcher

cdef enum:
    # Beside what the caller gives.
    LONGEST_JSON = 512


cdef inline char *put(char *text, const char *words) noexcept nogil:
    cdef size_t length = strlen(words)
    memcpy(text, words, length)
    return text + length


cdef inline char *put_whole(char *text, uint64_t number) noexcept nogil:
    cdef uint64_t rest = number
    cdef char *end = text + 1
    while rest > 9:
        rest, end = rest // 10, end + 1
    text = end
    while True:
        text -= 1
        text[0], number = c'0' + number % 10, number // 10
        if not number:
            return end


cdef inline char *put_decimal(char *text, double value) noexcept nogil:
    """Write what `rounded` gives."""
    cdef double scaled = rint(value * 1e6)
    cdef uint64_t millionths = <uint64_t>(-scaled if scaled < 0 else scaled)
    cdef uint32_t rest = millionths % 1000000
    cdef int place
    text[0] = c'-'
    text = put_whole(text + (scaled < 0), millionths // 1000000)
    text[0] = c'.'
    for place in range(6, 0, -1):
        text[place], rest = c'0' + rest % 10, rest // 10
    text += 7
    while text[-1] == c'0' and text[-2] != c'.':
        text -= 1
    return text


cdef char *put_worth(char *text, const Candidate *play) noexcept nogil:
    cdef Chances chances = for_other_side(&play.chances)
    cdef int output
    text = put_decimal(put(text, '"value":'), -play.value)
    if is_over(&play.board):
        text = put(text, ',"result":"win","probs":[')
    else:
        text = put(text, ',"result":null,"probs":[')
    for output in range(OUTPUTS):
        text = put(put_decimal(text, chances.of[output]), ",")
    text[-1] = c']'
    return text


cdef bint read_xgid_points(const char *letters, bint capitals_on_roll, Board *board) noexcept nogil:
    """Return whether the 26 letters are a possible board."""
    cdef uint8_t counts[2 * BAR]
    cdef uint8_t *capitals = &counts[0 if capitals_on_roll else <int>BAR]
    cdef uint8_t *smalls = &counts[<int>BAR if capitals_on_roll else 0]
    cdef int place
    memset(counts, 0, sizeof(counts))
    for place in range(PLACES):
        if c'A' <= letters[place] <= c'O' and place != OFF:
            capitals[place - 1] = letters[place] - c'A' + 1
        elif c'a' <= letters[place] <= c'o' and place != BAR:
            smalls[BAR - 1 - place] = letters[place] - c'a' + 1
        elif letters[place] != c'-':
            return False
    return unpack_board(counts, board)


cdef inline bint is_closed_out(const uint8_t *side, const uint8_t *other) noexcept nogil:
    return side[BAR] and made_points(other) & HOME == HOME


cdef void sort_by_value(Candidate *plays, int count) noexcept nogil:
    """Keep the order of equals."""
    cdef int index, place
    for index in range(1, count):
        place = index
        while place and order_of(plays[place].value, plays[place - 1].value) < 0:
            plays[place], plays[place - 1] = plays[place - 1], plays[place]
            place -= 1


cdef class Glance:
    """Answers for the boards that share a turn, a roll and terms.

    `fields` are what follows the board in the XGID, before and after the play. `rests` are the
    constant ends of the JSON objects of the analysis and of a play. With `contenders`, a filter's
    most, margin and least, the plays that pass it are searched a ply deep.
    """

    cdef Search search
    cdef Board start
    cdef bytes fields_before, fields_after, rest_of_analysis, rest_of_play
    cdef bytearray buffer
    cdef bint white
    cdef int roll, wanted, listed, depth
    cdef Filter contenders

    def __cinit__(
        self, Search search not None, bint white, dice, int wanted, int listed, bytes start,
        fields, rests, contenders=None,
    ):
        self.search, self.white, self.wanted, self.listed = search, white, wanted, listed
        self.roll, self.start = read_roll(dice[0], dice[1]), read_board(start)
        self.fields_before, self.fields_after = map(bytes, fields)
        self.rest_of_analysis, self.rest_of_play = map(bytes, rests)
        self.buffer = bytearray()
        if contenders is not None:
            self.depth, self.contenders = 1, Filter(contenders[0], contenders[1], contenders[2])

    def answer(self, str points not None):
        """Return the line for 26 letters, or None where the library must answer or refuse."""
        cdef double started = now()
        cdef Root *root = &self.search.root
        cdef bytes letters = points.encode("ascii", "replace")
        cdef Board board
        cdef Family family
        cdef int index
        if len(letters) != PLACES or not read_xgid_points(letters, self.white, &board):
            return None
        if is_over(&board) or (
            is_closed_out(board.mover, board.rival) and is_closed_out(board.rival, board.mover)
        ):
            return None
        found_family(&board, &family)
        self.rank(root, &family, self.contenders)
        for index in range(root.count):
            if same_board(&root.candidates[index].board, &self.start):
                return None  # its XGID needs a word after it
        return self.write(root, now() - started)

    cdef int rank(self, Root *root, Family *family, Filter contenders) except -1:
        """Order the plays as `Question._rank_plays` does."""
        cdef Searcher searcher = Searcher(root.knowledge, root.payoffs, 0)
        cdef Deadline deadline
        root.nodes = 0
        list_candidates(root, family, self.roll, 0, root.payoffs.root_cube, self.wanted)
        if not self.depth:
            return 0
        deadline = Deadline()
        choose_to_search(root, count_contenders(root, contenders))
        if not search_part(root, &searcher, 1, 0, 1, deadline):
            deadline.raise_if_interrupted()
        root.nodes += searcher.nodes
        collect_parts(root, 1)
        cdef Candidate *plays = root.candidates
        cdef int count = min(self.listed, root.count)
        if not plays[count - 1].depth:
            sort_by_value(plays + 1, count - 1)
            if not plays[1].depth and order_of(plays[1].value, plays[0].value) < 0:
                self.rank(root, family, Filter(contenders.most, contenders.margin, self.listed))
        return 0

    cdef str write(self, const Root *root, double seconds):
        cdef int index, count = min(self.listed, root.count)
        cdef int own = pips_to(root.board.mover, OFF), other = pips_to(root.board.rival, OFF)
        cdef Py_ssize_t size = (
            count * (LONGEST_JSON + len(self.fields_after) + len(self.rest_of_play))
            + LONGEST_JSON + len(self.fields_before) + len(self.rest_of_analysis)
        )
        if size > len(self.buffer):
            self.buffer = bytearray(size)
        cdef char *first = self.buffer
        cdef char *text = put(first, '{"game":"backgammon","position":"XGID=')
        text = put(put_xgid_points(text, &root.board, self.white), self.fields_before)
        text = put_decimal(put(text, '","seconds":'), seconds)
        text = put_whole(put(text, ',"exact":false,"depth":'), self.depth)
        text = put_whole(put(text, ',"nodes":'), root.nodes)
        text = put_whole(put(text, ',"legal_moves":'), root.legal)
        text = put(put_worth(put(text, ","), root.candidates), ',"moves":[')
        for index in range(count):
            text = put(self.put_ranked(text, root, &root.candidates[index]), ",")
        text = put_whole(put(text - 1, '],"pips":['), own if self.white else other)
        text = put_whole(put(text, ","), other if self.white else own)
        text = put(put(put(text, "],"), self.rest_of_analysis), "\n")
        return first[:text - first].decode("ascii")

    cdef char *put_ranked(self, char *text, const Root *root, const Candidate *play) except NULL:
        cdef char *name = put(text, '{"move":"')
        text = put_play(name, &root.board, &play.play, root.length)
        cdef size_t length = text - name
        text = put_xgid_points(put(text, '","position":"XGID='), &play.board, not self.white)
        text = put_worth(put(put(text, self.fields_after), '",'), play)
        text = put(text, ',"line":["')
        memcpy(text, name, length)
        text = put_position_id(put(text + length, '"],"position_id":"'), &play.board)
        text = put(put_whole(put(text, '","depth":'), play.depth), ',"loss":')
        text = put_decimal(text, max(rounded(play.value) - rounded(root.candidates.value), 0))
        return put(put(text, ","), self.rest_of_play)
