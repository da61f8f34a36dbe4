# The efficiently updatable network: 768 inputs -> some blocks of units for each side -> one output.
#
# Each side sees the board through `view_of`, and may have other input weights for each zone that
# its king is in. A unit's output is its sum, clipped to [0, 1] and squared. There are output
# weights for some stages, evenly spaced from the opening to the ending; the phases between them
# get a blend.

from libc.math cimport fmaxf, fminf, lrintf
from libc.stdint cimport int16_t, int32_t, int64_t

from tenfold._core.bits cimport pop_lowest_bit
from tenfold._core.chess.board cimport (
    EMPTY, EN_PASSANT, FULL_PHASE, Board, Move, king_square, occupied_squares, source_of,
    special_of, target_of
)
from tenfold._core.chess.squares cimport Squares
from tenfold._core.pages cimport release_pages
from tenfold._core.simd cimport (
    I16_LANES, i16_add, i16_fill, i16_load, i16_max, i16_min, i16_mul, i16_store, i16_sub,
    i32_add_pair_products, i32_fill, i32_sum, vec_i16, vec_i32
)

# From kernel.pyx: allocated
# From terms.pxi: PLACEMENT, TERMS, view_of

cdef enum:
    INPUTS = 768  # of one zone
    ZONES = 4
    BLOCK = 128  # the units that stay in registers
    MAX_BLOCKS = 8
    UNIT_ONE = 255  # 1.0 in a unit's sum
    OUTPUT_ONE = 64  # 1.0 in an output weight; with 127 at most, no product or sum overflows
    OUTPUT_CENTIPAWNS = 100

# As they are trained and stored.
cdef struct Parameters:
    int units
    int zones  # 1 or ZONES
    int stages
    bint has_terms  # other than material
    float *inputs  # by zone, input, then unit
    float *biases
    float *outputs  # by stage, the mover's or the opponent's, then unit
    float *terms  # by term, then middlegame or ending

# As the search uses them.
cdef struct Block:
    int16_t inputs[ZONES * INPUTS][BLOCK]
    int16_t biases[BLOCK]
    int16_t outputs[FULL_PHASE + 1][2][BLOCK]

cdef struct Weights:
    Block blocks[MAX_BLOCKS]
    int32_t terms[TERMS]
    int block_count  # 0 where the terms alone speak
    int zones
    bint has_terms

cdef struct Accumulator:
    int16_t sums[MAX_BLOCKS][2][BLOCK]
    int16_t padding[2 * BLOCK]  # or every ply's first block would share its lines of the cache

# Two neighbouring stages, and the first one's share of a phase between them.
cdef struct Blend:
    int stage
    float share


cdef inline Blend blend_of(int phase, int stages) noexcept nogil:
    cdef int progress = (FULL_PHASE - phase) * (stages - 1)
    cdef int stage = min(progress // FULL_PHASE, stages - 2)
    return Blend(stage, stage + 1 - progress / <float>FULL_PHASE)


cdef inline int rounded(float value, int limit) noexcept nogil:
    return lrintf(fminf(fmaxf(value, -limit), limit))


cdef bint quantize_block(Block *block, const Parameters *trained, int first) noexcept nogil:
    """Return whether any of its units has a say."""
    cdef const float *outputs
    cdef Blend blend
    cdef int index, unit, phase, side, units = trained.units
    cdef bint speaks = False
    cdef float output
    for unit in range(BLOCK):
        block.biases[unit] = rounded(trained.biases[first + unit] * UNIT_ONE, 2 * UNIT_ONE)
    for index in range(trained.zones * INPUTS):
        for unit in range(BLOCK):
            block.inputs[index][unit] = rounded(
                trained.inputs[index * units + first + unit] * UNIT_ONE, 2 * UNIT_ONE
            )
    for phase in range(FULL_PHASE + 1):
        blend = blend_of(phase, trained.stages)
        outputs = trained.outputs + 2 * blend.stage * units + first
        for index in range(2 * BLOCK):
            side, unit = index // BLOCK, index % BLOCK
            output = outputs[side * units + unit] * blend.share
            output += outputs[(2 + side) * units + unit] * (1 - blend.share)
            block.outputs[phase][side][unit] = rounded(output * OUTPUT_ONE, 127)
            speaks |= block.outputs[phase][side][unit] != 0
    return speaks


cdef void quantize(Weights *weights, const Parameters *trained) noexcept nogil:
    cdef int index
    weights.zones, weights.has_terms = trained.zones, trained.has_terms
    for index in range(trained.units // BLOCK):
        if quantize_block(&weights.blocks[index], trained, index * BLOCK):
            weights.block_count = index + 1
    for index in range(TERMS):
        weights.terms[index] = rounded(trained.terms[2 * index], 2000)
        weights.terms[index] += rounded(trained.terms[2 * index + 1], 2000) * 65536


cdef inline int outlook_of(const Board *board, int side, int zones) noexcept nogil:
    """Return the first input of the king's zone, plus the view.

    The zones are the middle of the back rank, its corner, the second rank, and the rest.
    """
    cdef int view = view_of(board, side), king = king_square(board, side) ^ view
    cdef int zone = (king >= 6) + (king >= 8) + (king >= 16)
    return min(zone, zones - 1) * INPUTS + view


cdef inline int input_of(int side, int outlook, int piece, int square) noexcept nogil:
    return ((piece ^ side) << 6) + (square ^ outlook)


cdef void refresh_sums(
    int16_t *sums, const Block *weights, const Board *board, int side, int outlook
) noexcept nogil:
    cdef vec_i16 totals[BLOCK >> 3]
    cdef Squares left = occupied_squares(board)
    cdef int square, part
    cdef const int16_t *row
    for part in range(BLOCK // I16_LANES):
        totals[part] = i16_load(weights.biases + part * I16_LANES)
    while left:
        square = pop_lowest_bit(&left)
        row = weights.inputs[input_of(side, outlook, board.pieces[square], square)]
        for part in range(BLOCK // I16_LANES):
            totals[part] = i16_add(totals[part], i16_load(row + part * I16_LANES))
    for part in range(BLOCK // I16_LANES):
        i16_store(sums + part * I16_LANES, totals[part])


cdef void refresh_side(
    Accumulator *accumulator, const Weights *weights, const Board *board, int side
) noexcept nogil:
    cdef int block, outlook = outlook_of(board, side, weights.zones)
    for block in range(weights.block_count):
        refresh_sums(accumulator.sums[block][side], &weights.blocks[block], board, side, outlook)


cdef inline void update_sums(
    int16_t *sums,
    const int16_t *old,
    const Block *weights,
    const Board *before,
    const Board *board,
    Move move,
    int side,
    int outlook,
) noexcept nogil:
    cdef int source = source_of(move), target = target_of(move)
    cdef int taken = target ^ 8 if special_of(move) == EN_PASSANT else target, part, at
    cdef const int16_t *left
    cdef const int16_t *entered
    cdef const int16_t *captured
    cdef vec_i16 change
    left = weights.inputs[input_of(side, outlook, before.pieces[source], source)]
    entered = weights.inputs[input_of(side, outlook, board.pieces[target], target)]
    if before.pieces[taken] == EMPTY:
        for part in range(BLOCK // I16_LANES):
            at = part * I16_LANES
            change = i16_sub(i16_load(entered + at), i16_load(left + at))
            i16_store(sums + at, i16_add(i16_load(old + at), change))
        return
    captured = weights.inputs[input_of(side, outlook, before.pieces[taken], taken)]
    for part in range(BLOCK // I16_LANES):
        at = part * I16_LANES
        change = i16_sub(i16_load(entered + at), i16_load(left + at))
        i16_store(sums + at, i16_sub(i16_add(i16_load(old + at), change), i16_load(captured + at)))


cdef inline int network_output(
    const Accumulator *accumulator, const Weights *weights, int mover, int phase
) noexcept nogil:
    cdef vec_i32 total
    cdef vec_i16 unit, weighted
    cdef const int16_t *outputs
    cdef int64_t output = 0
    cdef int block, half, part, at
    for block in range(weights.block_count):
        total = i32_fill(0)
        for half in range(2):
            outputs = weights.blocks[block].outputs[phase][half]
            for part in range(BLOCK // I16_LANES):
                at = part * I16_LANES
                unit = i16_load(accumulator.sums[block][mover ^ half] + at)
                unit = i16_min(i16_max(unit, i16_fill(0)), i16_fill(UNIT_ONE))
                weighted = i16_mul(unit, i16_load(outputs + at))
                total = i32_add_pair_products(total, weighted, unit)
        output += i32_sum(total)
    return output // (UNIT_ONE * UNIT_ONE * OUTPUT_ONE // OUTPUT_CENTIPAWNS)


cdef class Network:
    """An evaluation, ready for searching. `parameters` has the arrays of its file."""

    cdef Weights *weights

    def __cinit__(self, parameters):
        cdef Parameters trained = as_parameters(parameters)
        self.weights = <Weights *>allocated(sizeof(Weights))
        quantize(self.weights, &trained)

    def __dealloc__(self):
        release_pages(self.weights, sizeof(Weights))


cdef Parameters as_parameters(arrays) except *:
    """The result points into the arrays, so the caller keeps them."""
    cdef const float[:, :, :, :, ::1] inputs = arrays["inputs"]
    cdef const float[::1] biases = arrays["biases"]
    cdef const float[:, :, ::1] outputs = arrays["outputs"]
    cdef const float[:, ::1] terms = arrays["terms"]
    cdef Py_ssize_t units = biases.shape[0], zones = inputs.shape[0], stages = outputs.shape[0]
    if (
        units % BLOCK or not 0 < units <= MAX_BLOCKS * BLOCK
        or zones not in (1, ZONES) or arrays["inputs"].shape != (zones, 12, 8, 8, units)
        or not 2 <= stages <= FULL_PHASE + 1 or arrays["outputs"].shape != (stages, 2, units)
        or arrays["terms"].shape != (TERMS, 2)
    ):
        raise ValueError("the parameters have the wrong shapes")
    return Parameters(
        units, zones, stages, arrays["terms"][PLACEMENT:].any(), <float *>&inputs[0, 0, 0, 0, 0],
        <float *>&biases[0], <float *>&outputs[0, 0, 0], <float *>&terms[0, 0],
    )


WIDTH_STEP, WIDEST, KING_ZONES = BLOCK, MAX_BLOCKS * BLOCK, ZONES
