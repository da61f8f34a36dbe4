# The sparse half of training: the board's part of a first layer, forwards and backwards.
# Boards are rows of 64 bytes, laid out as `Board`.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from tenfold._core.backgammon.board cimport CHECKERS, PLACES, Board, bytes_above
from tenfold._core.backgammon.chances cimport OUTPUTS
from tenfold._core.bits cimport pop_lowest_bit
from tenfold._core.simd cimport (
    F32_LANES, f32_add_product, f32_fill, f32_load, f32_max, f32_store, vec_f32
)

# From features.pxi: FEATURES, describe, phase_of
# From network.pxi: BIAS_INPUT, BOARD_INPUTS, FIRST_SCALE, FLOAT_BLOCK, FLOAT_VECTORS, MAX_WIDTH,
#     PLACE_INPUTS, PRUNER_WIDTH, SECOND, SECOND_SCALE, THIRD, WIDTH_STEP
# From selfplay.pxi: RANKED
# From weights.pxi: excess

cdef struct Inputs:
    int count
    int indexes[2 * CHECKERS + 2]
    float values[2 * CHECKERS + 2]


cdef inline void list_inputs(const uint8_t *board, Inputs *inputs) noexcept nogil:
    cdef uint64_t places
    cdef int side, place, checkers, first, count = 1
    inputs.indexes[0], inputs.values[0] = BIAS_INPUT, 1
    for side in range(2):
        places = bytes_above(board + 32 * side, 0)
        while places:
            place = pop_lowest_bit(&places)
            checkers, first = board[32 * side + place], (side * PLACES + place) * PLACE_INPUTS
            inputs.indexes[count], inputs.values[count] = first + min(checkers, 3) - 1, 1
            inputs.indexes[count + 1], inputs.values[count + 1] = first + 3, excess(checkers)
            count += 1 + (checkers > 3)
    inputs.count = count


def find_phases(const uint8_t[:, ::1] boards, uint8_t[::1] phases):
    cdef Py_ssize_t row
    for row in range(boards.shape[0]):
        phases[row] = phase_of(<const Board *>&boards[row, 0])


def find_features(const uint8_t[:, ::1] boards, float[:, ::1] features):
    cdef int16_t found[FEATURES]
    cdef const Board *board
    cdef Py_ssize_t row, index
    for row in range(boards.shape[0]):
        board = <const Board *>&boards[row, 0]
        describe(board, phase_of(board), found)
        for index in range(FEATURES):
            features[row, index] = found[index] * <float>(1.0 / 32768)


def activate(const uint8_t[:, ::1] boards, const float[:, ::1] weights, float[:, ::1] neurons):
    """Add each board's rows of `weights` to its neurons, and zero those that end up negative."""
    cdef vec_f32 sums[FLOAT_VECTORS]
    cdef vec_f32 value
    cdef Inputs inputs
    cdef const float *source
    cdef float *target
    cdef Py_ssize_t row, block, index, lane
    for row in range(boards.shape[0]):
        list_inputs(&boards[row, 0], &inputs)
        for block in range(weights.shape[1] // FLOAT_BLOCK):
            target = &neurons[row, block * FLOAT_BLOCK]
            for lane in range(FLOAT_VECTORS):
                sums[lane] = f32_load(target + lane * F32_LANES)
            for index in range(inputs.count):
                source = &weights[inputs.indexes[index], block * FLOAT_BLOCK]
                value = f32_fill(inputs.values[index])
                for lane in range(FLOAT_VECTORS):
                    sums[lane] = f32_add_product(
                        sums[lane], value, f32_load(source + lane * F32_LANES)
                    )
            for lane in range(FLOAT_VECTORS):
                f32_store(target + lane * F32_LANES, f32_max(sums[lane], f32_fill(0)))


def add_gradient(
    const uint8_t[:, ::1] boards, const float[:, ::1] neurons, float[:, ::1] errors,
    float[:, ::1] gradient
):
    """Zero the errors of idle neurons, and add the others to each board's rows of `gradient`."""
    cdef vec_f32 parts[FLOAT_VECTORS]
    cdef vec_f32 value
    cdef Inputs inputs
    cdef const float *active
    cdef float *source
    cdef float *target
    cdef float error
    cdef Py_ssize_t row, block, index, lane, width = gradient.shape[1]
    for row in range(boards.shape[0]):
        list_inputs(&boards[row, 0], &inputs)
        active, source = &neurons[row, 0], &errors[row, 0]
        for index in range(width):
            error = source[index]
            source[index] = error if active[index] != 0 else 0
        for block in range(width // FLOAT_BLOCK):
            for lane in range(FLOAT_VECTORS):
                parts[lane] = f32_load(source + block * FLOAT_BLOCK + lane * F32_LANES)
            for index in range(inputs.count):
                target = &gradient[inputs.indexes[index], block * FLOAT_BLOCK]
                value = f32_fill(inputs.values[index])
                for lane in range(FLOAT_VECTORS):
                    f32_store(
                        target + lane * F32_LANES,
                        f32_add_product(f32_load(target + lane * F32_LANES), value, parts[lane]),
                    )


LAYOUT = {
    "board_inputs": BOARD_INPUTS,
    "bias_input": BIAS_INPUT,
    "features": FEATURES,
    "width_step": WIDTH_STEP,
    "max_width": MAX_WIDTH,
    "first_scale": FIRST_SCALE,
    "second_scale": SECOND_SCALE,
    "second": SECOND,
    "third": THIRD,
    "outputs": OUTPUTS,
    "pruner": PRUNER_WIDTH,
    "ranked": RANKED,
}
