# The evaluation in floating point, and its gradient. The optimiser is in the library.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from tenfold._core.bits cimport count_bits, pop_lowest_bit
from tenfold._core.chess.board cimport FULL_PHASE, Board, game_phase, occupied_squares
from tenfold._core.chess.squares cimport BLACK, WHITE, Squares
from tenfold._core.simd cimport (
    F32_LANES, f32_add, f32_add_product, f32_fill, f32_from_i32, f32_load, f32_max, f32_min,
    f32_mul, f32_store, f32_sub, f32_sum, i32_from_f32, vec_f32
)

# From attack_terms.pxi: count_play
# From evaluation.pxi: FULL_SCALE, hunts_bare_king, winning_scale
# From network.pxi: BLOCK, MAX_BLOCKS, OUTPUT_CENTIPAWNS, Blend, Parameters, as_parameters,
#     blend_of, input_of, outlook_of
# From selfplay.pxi: CENTIPAWNS_PER_LOGIT, Sample, expected_points, unpack
# From terms.pxi: TermList, count_material, count_structure

cdef enum:
    MAX_LISTED_TERMS = 768
    UNIT_ROOM = (MAX_BLOCKS + 1) * BLOCK  # rows a page apart would evict each other from the cache

cdef struct Pass:
    float units[2][UNIT_ROOM]  # the mover's, the opponent's; clipped
    float outputs[2][UNIT_ROOM]  # for this phase
    int inputs[2][32]
    int input_count
    Blend blend
    float opening_share
    float scale
    int term_count
    int16_t terms[MAX_LISTED_TERMS]
    int16_t amounts[MAX_LISTED_TERMS]


cdef inline float forward_block(
    Pass *work, const Parameters *trained, int units, int half, int first
) noexcept nogil:
    cdef vec_f32 sums[BLOCK >> 2]
    cdef vec_f32 total = f32_fill(0), unit, output
    cdef int index, part, at
    cdef const float *row
    for part in range(BLOCK // F32_LANES):
        sums[part] = f32_load(trained.biases + first + part * F32_LANES)
    for index in range(work.input_count):
        row = trained.inputs + work.inputs[half][index] * units + first
        for part in range(BLOCK // F32_LANES):
            sums[part] = f32_add(sums[part], f32_load(row + part * F32_LANES))
    row = trained.outputs + (2 * work.blend.stage + half) * units
    for part in range(BLOCK // F32_LANES):
        at = first + part * F32_LANES
        unit = f32_min(f32_max(sums[part], f32_fill(0)), f32_fill(1))
        output = f32_add_product(
            f32_mul(f32_load(row + at), f32_fill(work.blend.share)),
            f32_load(row + 2 * units + at),
            f32_fill(1 - work.blend.share),
        )
        f32_store(work.units[half] + at, unit)
        f32_store(work.outputs[half] + at, output)
        total = f32_add_product(total, f32_mul(unit, unit), output)
    return f32_sum(total)


cdef inline float forward_network(
    Pass *work, const Parameters *trained, const Board *board
) noexcept nogil:
    cdef float total = 0
    cdef int half, side, outlook, index, square
    cdef Squares left
    work.blend = blend_of(game_phase(board), trained.stages)
    work.input_count = count_bits(occupied_squares(board))
    for half in range(2):
        side, left = board.side ^ half, occupied_squares(board)
        outlook = outlook_of(board, side, trained.zones)
        for index in range(work.input_count):
            square = pop_lowest_bit(&left)
            work.inputs[half][index] = input_of(side, outlook, board.pieces[square], square)
        if trained.units == BLOCK:  # constant sizes spare arithmetic on every row's address
            total += forward_block(work, trained, BLOCK, half, 0)
            continue
        for index in range(trained.units // BLOCK):
            total += forward_block(work, trained, trained.units, half, index * BLOCK)
    return total * OUTPUT_CENTIPAWNS


cdef inline float forward(
    Pass *work, const Parameters *trained, const Board *board, bint with_network
) noexcept nogil:
    cdef float opening = 0, ending = 0, value
    cdef TermList listed
    cdef Squares passers
    cdef int index
    work.opening_share = game_phase(board) / <float>FULL_PHASE
    listed.count, listed.sign = 0, 1 - 2 * board.side
    listed.terms, listed.amounts = work.terms, work.amounts
    if trained.has_terms:
        listed = count_structure(listed, board, &passers)
        work.term_count = count_play(listed, board, passers).count
    else:
        work.term_count = count_material(listed, board).count
    for index in range(work.term_count):
        opening += trained.terms[2 * work.terms[index]] * work.amounts[index]
        ending += trained.terms[2 * work.terms[index] + 1] * work.amounts[index]
    value = opening * work.opening_share + ending * (1 - work.opening_share)
    if with_network:
        value += forward_network(work, trained, board)
    work.scale = winning_scale(board, board.side ^ (value < 0)) / <float>FULL_SCALE
    return value * work.scale


cdef inline void add_scaled(float *target, vec_f32 values, float scale) noexcept nogil:
    f32_store(target, f32_add_product(f32_load(target), values, f32_fill(scale)))


cdef inline void backward_block(
    const Pass *work, Parameters *sums, float slope, int units, int half, int first
) noexcept nogil:
    cdef vec_f32 changes[BLOCK >> 2]
    cdef vec_f32 unit, square
    cdef float earlier = slope * work.blend.share
    cdef int index, part, at
    cdef float *row = sums.outputs + (2 * work.blend.stage + half) * units
    cdef float *inputs = sums.inputs + first
    for part in range(BLOCK // F32_LANES):
        at = first + part * F32_LANES
        unit = f32_load(work.units[half] + at)
        square = f32_mul(unit, unit)
        add_scaled(row + at, square, earlier)
        add_scaled(row + 2 * units + at, square, slope - earlier)
        # The unit's whole part is 1 just where it is clipped from above.
        unit = f32_sub(unit, f32_from_i32(i32_from_f32(unit)))
        changes[part] = f32_mul(
            f32_mul(f32_fill(slope + slope), f32_load(work.outputs[half] + at)), unit
        )
        add_scaled(sums.biases + at, changes[part], 1)
    for index in range(work.input_count):
        row = inputs + work.inputs[half][index] * units
        for part in range(BLOCK // F32_LANES):
            at = part * F32_LANES
            f32_store(row + at, f32_add(f32_load(row + at), changes[part]))


cdef inline void backward_network(const Pass *work, Parameters *sums, float slope) noexcept nogil:
    cdef int block
    for block in range(2 * sums.units // BLOCK):
        if sums.units == BLOCK:
            backward_block(work, sums, slope, BLOCK, block, 0)
        else:
            backward_block(work, sums, slope, sums.units, block & 1, (block >> 1) * BLOCK)


cdef inline void backward_terms(const Pass *work, Parameters *sums, float slope) noexcept nogil:
    cdef float opening = slope * work.opening_share, ending = slope - opening
    cdef int index
    for index in range(work.term_count):
        sums.terms[2 * work.terms[index]] += opening * work.amounts[index]
        sums.terms[2 * work.terms[index] + 1] += ending * work.amounts[index]


def squared_error(
    parameters,
    const uint8_t[::1] samples,
    const float[::1] targets,
    bint with_network,
    gradient=None,
):
    """Return the summed squared error of the expected points, and add up its gradient."""
    cdef bint with_gradient = gradient is not None
    cdef Parameters trained = as_parameters(parameters)
    cdef Parameters sums = as_parameters(gradient) if with_gradient else trained
    cdef double total = 0
    cdef float points, error, slope
    cdef Py_ssize_t index
    cdef Sample sample
    cdef Board board
    cdef Pass work
    if <size_t>samples.shape[0] != targets.shape[0] * sizeof(Sample):
        raise ValueError("there must be a target for each sample")
    if (sums.units, sums.zones, sums.stages) != (trained.units, trained.zones, trained.stages):
        raise ValueError("the gradient has the wrong shapes")
    with nogil:
        for index in range(targets.shape[0]):
            memcpy(&sample, &samples[index * sizeof(Sample)], sizeof(Sample))
            if not unpack(&sample, &board):
                continue
            if hunts_bare_king(&board, WHITE) or hunts_bare_king(&board, BLACK):
                continue
            points = expected_points(forward(&work, &trained, &board, with_network))
            error = points - targets[index]
            total += error * error
            if with_gradient:
                slope = 2 * error * points * (1 - points) * work.scale / CENTIPAWNS_PER_LOGIT
                backward_terms(&work, &sums, slope)
                if with_network:
                    backward_network(&work, &sums, slope * OUTPUT_CENTIPAWNS)
    return total
